//! One line of the settings, with what it rests on.

use crate::input::fields::{Action, Field, KindWord, Mapping, Order, fold};
use crate::input::{Kept, Options, Schema};
use crate::record::Base;

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// With an empty path, the field is ignored.
    Field(Field, String),
    /// A result as the log writes it, and what it means.
    Result(String, &'static str),
    /// A reason as the log writes it, and the ending that it names.
    Reason(String, &'static str),
    Kind(String, Action),
    /// A name that stands for no opponent.
    Bye(String),
    Size(u8),
    Base(u8),
    CellIndex,
    Order(Order),
    Exclude,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Certainty {
    Shown,
    /// A person must choose, and until then verdicts may be missing or wrong.
    Question,
    /// It may well be so, but the games cannot prove it, and `init` succeeds without an answer.
    Suggestion,
}

#[derive(Clone, Debug)]
pub struct Setting {
    /// What is written if it is shown, and else what there is to choose from.
    pub choices: Vec<Choice>,
    /// A sentence. It holds no value of a field that is not read, as the settings get committed.
    pub evidence: String,
    pub certainty: Certainty,
}

impl Setting {
    pub fn shown(choices: impl Into<Vec<Choice>>, evidence: impl Into<String>) -> Setting {
        Setting { choices: choices.into(), evidence: evidence.into(), certainty: Certainty::Shown }
    }

    pub fn question(choices: impl Into<Vec<Choice>>, evidence: impl Into<String>) -> Setting {
        Setting { certainty: Certainty::Question, ..Setting::shown(choices, evidence) }
    }

    pub fn suggestion(choices: impl Into<Vec<Choice>>, evidence: impl Into<String>) -> Setting {
        Setting { certainty: Certainty::Suggestion, ..Setting::shown(choices, evidence) }
    }
}

impl Choice {
    pub fn field(field: Field, path: &str) -> Choice {
        Choice::Field(field, path.to_owned())
    }
}

/// The `given` options with these choices laid over them. Records keep the fields that are `kept`.
pub fn options_with<'c>(
    given: &Options,
    choices: impl IntoIterator<Item = &'c Choice>,
    kept: &Kept,
) -> Options {
    let mut options = given.clone();
    let mut mappings = given.schema.mappings.clone();
    for choice in choices {
        match choice {
            Choice::Field(field, path) => {
                mappings.push(Mapping { field: *field, source: path.clone() })
            }
            Choice::Result(written, meaning) => {
                options.result_words.extend(format!("{written}={meaning}").parse())
            }
            Choice::Reason(written, ending) => {
                options.reason_words.extend(format!("{written}={ending}").parse())
            }
            Choice::Kind(kind, action) => {
                options.kind_words.push(KindWord { folded: fold(kind), action: *action })
            }
            Choice::Bye(name) => options.byes.push(name.clone()),
            Choice::Size(size) => options.size = Some(*size),
            Choice::Base(base) => options.coordinates.base = Base::Stated(*base),
            Choice::CellIndex => options.coordinates.cell_index = true,
            Choice::Order(order) => options.order = Some(*order),
            Choice::Exclude => {}
        }
    }
    // A sample has been taken out of its wrappers already.
    mappings.retain(|it| !matches!(it.field, Field::Games | Field::Record));
    Options { schema: Schema::new(&mappings, kept), ..options }
}

pub fn name_of(action: Action) -> &'static str {
    match action {
        Action::Move => "move",
        Action::Undo => "undo",
        Action::Start => "start",
        Action::Note => "note",
        Action::Ignore => "ignore",
    }
}
