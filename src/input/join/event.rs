//! A row, as far as joining needs to understand it.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::packed::{self, Item, Unpacker};
use super::rows::Outline;
use super::tracks::Track;
use crate::input::fields::{
    Action, Field, MoveParts, Options, Target, player_names, read_place, with_folded,
};
use crate::input::raw::Origin;
use crate::problem::{Cause, Spot, clipped};
use crate::record::{Point, Text, names};

/// A file that has given rows.
pub struct File {
    pub origin: Arc<Origin>,
    /// The place of its log's first file. Moves go on from one file of a log to the next.
    pub log: usize,
    /// It shows no move, so it may be a table of games.
    pub shows_no_move: bool,
    pub is_whole: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// A move if it carries one, and else a remark.
    #[default]
    Plain,
    Start,
    Undo,
    /// Its kind speaks of an undo, and may or may not be one.
    Doubtful,
    Ignored,
}

/// What a row says about its whole game. Most rows share it with the one before.
#[derive(Default)]
pub struct About<'a> {
    pub packed: &'a str,
    /// The event and the round.
    pub labels: [Text<'a>; 2],
    pub players: [Text<'a>; 2],
    pub has_result: bool,
    /// The values of its `type`, `action` and `event`.
    pub kind: Vec<&'a str>,
    pub role: Role,
    /// `--kind` has said what its kind does.
    pub is_settled: bool,
}

pub struct Event<'a> {
    pub file: &'a File,
    pub file_place: usize,
    pub line: u64,
    pub about: Rc<About<'a>>,
    pub step: &'a str,
    pub fault: Option<&'a Cause>,
    pub has_move: bool,
    /// It has an empty cell or key where a move would stand.
    pub lacks_a_move: bool,
    pub turn: Option<u32>,
    pub moment: Option<u64>,
}

pub fn events<'a>(track: &'a Track, files: &'a [File], faults: &'a [Cause]) -> Vec<Event<'a>> {
    let mut events = Vec::with_capacity(64);
    let mut about = Rc::default();
    for row in track.rows() {
        let file = &files[row.file];
        if let Some(facts) = row.facts {
            about = Rc::new(About::new(facts, &file.origin.options));
        }
        if about.role == Role::Ignored {
            continue;
        }
        let Outline { has_move, lacks_a_move, turn } = row.outline;
        events.push(Event {
            file,
            file_place: row.file,
            line: row.line,
            about: Rc::clone(&about),
            step: row.step,
            fault: row.fault.map(|place| &faults[place]),
            has_move,
            lacks_a_move,
            turn,
            moment: if turn.is_none() { moment_in(row.step) } else { None },
        });
    }
    events
}

fn moment_in(step: &str) -> Option<u64> {
    Unpacker::new(step).find_map(|item| match item {
        Item::Value { target: Target::Field(Field::Time), text, .. } => {
            Unpacker::new(text).number()
        }
        _ => None,
    })
}

impl<'a> About<'a> {
    fn new(facts: &'a str, options: &Options) -> About<'a> {
        let mut about = About { packed: facts, ..About::default() };
        for item in Unpacker::new(facts) {
            let Item::Value { target, text, is_nested } = item else { continue };
            match target.field() {
                Some(Field::Event) => _ = about.labels[0].get_or_insert(names::composed(text)),
                Some(Field::Round) => _ = about.labels[1].get_or_insert(names::composed(text)),
                Some(field @ (Field::P1 | Field::P2 | Field::Players)) => {
                    let names =
                        player_names(field, packed::value(text, is_nested), &options.schema);
                    for (known, name) in about.players.iter_mut().zip(names) {
                        *known = known.take().or(name);
                    }
                }
                Some(Field::Result) => about.has_result = true,
                Some(Field::Kind) => about.kind.push(text),
                _ => {}
            }
        }
        let said = about.kind.iter().filter_map(|word| role_said(word, options)).next();
        let usual = || about.kind.iter().map(|word| usual_role(word)).find(|&it| it != Role::Plain);
        about.role = said.or_else(usual).unwrap_or_default();
        about.is_settled = said.is_some();
        about
    }

    pub fn has_the_kind_of(&self, other: &About) -> bool {
        let is_same = |(one, other): (&&str, &&str)| {
            one == other || with_folded(one, |one| with_folded(other, |other| one == other))
        };
        self.kind.len() == other.kind.len() && self.kind.iter().zip(&other.kind).all(is_same)
    }

    /// The word of its kind that the other's lacks.
    pub fn kind_beside(&self, other: &About) -> Cow<'a, str> {
        let own = self.kind.iter().find(|word| !other.kind.contains(word));
        clipped(own.or(self.kind.first()).copied().unwrap_or_default())
    }

    pub fn doubtful_kind(&self) -> Cow<'a, str> {
        clipped(
            self.kind
                .iter()
                .find(|word| usual_role(word) == Role::Doubtful)
                .copied()
                .unwrap_or_default(),
        )
    }
}

fn role_said(word: &str, options: &Options) -> Option<Role> {
    let said = with_folded(word, |word| {
        options.kind_words.iter().rfind(|it| it.folded.as_bytes() == word)
    })?;
    Some(match said.action {
        Action::Move => Role::Plain,
        Action::Undo => Role::Undo,
        Action::Start => Role::Start,
        Action::Ignore => Role::Ignored,
    })
}

fn usual_role(word: &str) -> Role {
    const WITHDRAWALS: [&str; 5] = ["revert", "retract", "rollback", "rolledback", "takenback"];
    with_folded(word, |word| {
        let holds = |part: &str| word.windows(part.len()).any(|it| it == part.as_bytes());
        match word {
            b"start" | b"gamestart" | b"gamestarted" => Role::Start,
            b"undo" | b"takeback" | b"moveundone" | b"undoaccepted" | b"takebackaccepted" => {
                Role::Undo
            }
            _ if ["undo", "takeback", "redo"].into_iter().any(holds) => Role::Doubtful,
            _ if holds("move") && WITHDRAWALS.into_iter().any(holds) => Role::Doubtful,
            _ => Role::Plain,
        }
    })
}

/// Whether a record of this kind may take a move back.
pub fn speaks_of_an_undo(kind: &str) -> bool {
    matches!(usual_role(kind), Role::Undo | Role::Doubtful)
}

impl Event<'_> {
    /// Whether it puts a stone on the board.
    pub fn is_a_move(&self) -> bool {
        self.has_move && !matches!(self.about.role, Role::Undo | Role::Doubtful)
    }

    pub fn is_a_start(&self) -> bool {
        self.about.role == Role::Start
    }

    /// The cell that it names, if that can be read.
    pub fn cell(&self) -> Option<Point> {
        let mut parts = MoveParts::default();
        for item in Unpacker::new(self.step) {
            if let Item::Value { target: Target::Field(field), text, is_nested } = item {
                parts.set(field, text, is_nested);
            }
        }
        read_place(&parts, &self.file.origin.options).points.first().copied()
    }

    pub fn has_the_cell_of(&self, other: &Event) -> bool {
        self.step == other.step || self.cell() == other.cell()
    }

    /// In input order, except that a tar archive may give the files of a rotation in any.
    #[inline]
    pub fn stands_before(&self, other: &Event) -> bool {
        if self.file_place == other.file_place {
            return self.line < other.line;
        }
        let (own, others) = (&self.file.origin, &other.file.origin);
        match own.age != others.age && own.log == others.log {
            true => own.age < others.age,
            false => self.file_place < other.file_place,
        }
    }

    pub fn spot(&self) -> Spot {
        Spot { file: self.file.origin.file.clone(), line: self.line }
    }
}
