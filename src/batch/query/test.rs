//! One `--where`.

use std::cmp::Ordering;
use std::str::FromStr;
use std::sync::Arc;

use super::key::{BadKey, Conventions, Doubts, Key, is_placeholder};
use super::number;
use crate::batch::ProjectPaths;
use crate::mirror::Symmetry;
use crate::problem::{Cause, Finding, quoted, typed};
use crate::record::date::{Date, Flaw};
use crate::record::names;
use crate::verdict::{Status, Verdict};

#[derive(Clone, Debug)]
pub struct Test {
    typed: String,
    key: Key,
    operator: Operator,
    value: Value,
    /// For a test of `file`, the name that the project knows the file by, whatever path leads to it.
    file: Option<(Arc<ProjectPaths>, String)>,
}

#[derive(Clone, Debug)]
enum Value {
    Typed(Bound),
    /// Another key of the same game, which is written in braces.
    Key(Key),
}

/// What a key's values are compared with.
#[derive(Clone, Debug)]
struct Bound {
    text: String,
    is_a_number: bool,
    date: Result<Date, Flaw>,
}

impl Bound {
    fn new(text: &str, conventions: Conventions) -> Bound {
        let text = names::composed(text).into_owned();
        Bound {
            is_a_number: number::is_number(&text),
            date: Date::read(&text, conventions.dates),
            text,
        }
    }
}

/// How a value stands to a bound.
enum Relation {
    Ordered(Ordering),
    /// A partial date, which may lie on either side.
    Around,
    OfAnotherKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
}

const OPERATORS: [(&str, Operator); 6] = [
    ("!=", Operator::IsNot),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Is),
    ("<", Operator::Below),
    (">", Operator::Above),
];

#[derive(Debug, thiserror::Error)]
pub enum BadTest {
    #[error(
        "a test is a key, one of = != < <= > >=, and a value, in quotes, as in --where 'size>=6' or --where 'player=Sample Oak'"
    )]
    Form,
    #[error(transparent)]
    Key(#[from] BadKey),
    #[error("the values of {0} are {1}")]
    Value(String, String),
}

impl FromStr for Test {
    type Err = BadTest;

    fn from_str(typed: &str) -> Result<Test, BadTest> {
        const SIGNS: [char; 4] = ['!', '<', '>', '='];
        let (key, rest) =
            typed.split_at(typed.find(SIGNS).filter(|&place| place > 0).ok_or(BadTest::Form)?);
        let split =
            |&(sign, operator): &(&str, Operator)| Some((operator, rest.strip_prefix(sign)?));
        let (operator, value) = OPERATORS.iter().find_map(split).ok_or(BadTest::Form)?;
        let is_equality = matches!(operator, Operator::Is | Operator::IsNot);
        if value.starts_with(['<', '>', '=']) || (value.trim().is_empty() && !is_equality) {
            return Err(BadTest::Form);
        }
        let (key, value): (Key, _) = (key.parse()?, names::composed(value.trim()).into_owned());
        if let Some(other) = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return Ok(Test {
                typed: typed.to_owned(),
                key,
                operator,
                value: Value::Key(other.parse()?),
                file: None,
            });
        }
        // A misspelt word would match nothing, and so hide every finding.
        let words = match key.typed.as_str() {
            "findings" => Finding::ALL.map(Finding::name).to_vec(),
            "status" => Status::ALL.map(Status::name).to_vec(),
            "winner" | "recorded_winner" => vec!["p1", "p2", "draw"],
            "corrected" => vec!["true", "false"],
            _ if key.is_symmetry() || key.is_list() => Symmetry::ALL.map(Symmetry::name).to_vec(),
            _ => Vec::new(),
        };
        if !words.is_empty() && !value.is_empty() && !words.contains(&value.as_str()) {
            return Err(BadTest::Value(key.typed, words.join(", ")));
        }
        if key.is_numeric() && !value.is_empty() && !number::is_number(&value) {
            let due = format!(
                "numbers. A test compares with one number, or with another key in braces, as in {{{value}}}"
            );
            return Err(BadTest::Value(key.typed, due));
        }
        let value = Value::Typed(Bound::new(&value, Conventions::default()));
        Ok(Test { typed: typed.to_owned(), key, operator, value, file: None })
    }
}

impl Test {
    /// Readies the test for a run, as [`Key::bind`] does.
    pub fn bind(
        &mut self,
        conventions: Conventions,
        paths: &Arc<ProjectPaths>,
        mut keep: impl FnMut(&str) -> usize,
    ) -> Result<(), Cause> {
        self.key.bind(conventions, &mut keep);
        let is_by_text = self.is_by_text();
        match &mut self.value {
            Value::Key(other) => other.bind(conventions, keep),
            Value::Typed(bound) => {
                *bound = Bound::new(&bound.text, conventions);
                if self.key.is_file() && is_by_text {
                    self.file =
                        paths.on_disk(&bound.text).map(|path| (paths.clone(), paths.name(&path)));
                }
                if bound.date == Err(Flaw::Ambiguous) && !is_by_text {
                    return Err(Cause::AmbiguousDate {
                        written: quoted(&bound.text),
                        place: "--where".into(),
                    });
                }
            }
        }
        Ok(())
    }

    /// The key and the [`Key::lookup_form`] of the one value that passes, if just one does.
    pub fn lookup(&self) -> Option<(&Key, String)> {
        let Value::Typed(bound) = &self.value else { return None };
        // A date passes at any time of its day, in any spelling.
        let is_exact =
            self.is_by_text() || self.key.is_numeric() || bound.date == Err(Flaw::Unreadable);
        (self.operator == Operator::Is && is_exact && !bound.text.is_empty() && !self.key.is_list())
            .then(|| (&self.key, self.key.lookup_form(&bound.text)))
    }

    /// The key and the value as it was written, if the test asks for one text.
    pub fn wanted(&self) -> Option<(&Key, &str)> {
        let Value::Typed(bound) = &self.value else { return None };
        self.lookup().filter(|(key, _)| !key.is_numeric()).map(|(key, _)| (key, &*bound.text))
    }

    /// `None` if nobody can tell, as where damage hides the value.
    pub fn passes(&self, verdict: &Verdict, doubts: &mut Doubts) -> Option<bool> {
        let mut of_other_key = Vec::new();
        let bounds = match &self.value {
            Value::Typed(bound) => std::slice::from_ref(bound),
            Value::Key(other) => {
                other.each_value(verdict, doubts, &mut |text, _, _| {
                    of_other_key.extend(
                        (!is_placeholder(text)).then(|| Bound::new(text.trim(), other.conventions)),
                    );
                });
                &of_other_key
            }
        };
        let (mut is_absent, mut any_fits, mut is_in_doubt) = (true, false, false);
        let is_list = self.key.is_list();
        self.key.each_value(verdict, doubts, &mut |text, _, doubts| {
            for text in text.split(|sign| is_list && sign == '|').map(str::trim) {
                for bound in bounds.iter().filter(|bound| !self.is_absent(text, bound)) {
                    is_absent = false;
                    let relation = self.relate(text, bound, verdict, doubts);
                    is_in_doubt |= relation.is_none();
                    any_fits |= relation.is_some_and(|relation| self.fits(relation));
                }
            }
        });
        let is_hidden =
            || verdict.record.problems.fault().is_some_and(|fault| fault.cause.hides_fields());
        if is_in_doubt || (is_absent && is_hidden()) {
            return None;
        }
        let asks_for_none = matches!(bounds, [bound] if bound.text.is_empty());
        let matches = if asks_for_none { is_absent } else { any_fits };
        Some(matches != (self.operator == Operator::IsNot))
    }

    /// Whether the record lacks a field that is tested, as one does that has it under another name.
    pub fn lacks_its_field(&self, verdict: &Verdict) -> bool {
        match &self.value {
            Value::Typed(bound) => !bound.text.is_empty() && self.key.is_missing(verdict),
            Value::Key(other) => self.key.is_missing(verdict) || other.is_missing(verdict),
        }
    }

    fn is_absent(&self, text: &str, bound: &Bound) -> bool {
        text.is_empty() || (is_placeholder(text) && !self.is_by_text() && text != bound.text)
    }

    fn is_of_equality(&self) -> bool {
        matches!(self.operator, Operator::Is | Operator::IsNot)
    }

    fn is_by_text(&self) -> bool {
        self.is_of_equality() && self.key.is_label()
    }

    /// `None` where that is in doubt, which `doubts` is then told.
    fn relate(
        &self,
        text: &str,
        bound: &Bound,
        verdict: &Verdict,
        doubts: &mut Doubts,
    ) -> Option<Relation> {
        let by_text = || match self.key.name_matching() {
            Some(names) => Relation::Ordered(names.key(text).cmp(&names.key(&bound.text))),
            None => Relation::Ordered((*names::composed(text)).cmp(&bound.text)),
        };
        if let Some((paths, name)) = &self.file
            && self.key.lookup_form(text) == self.key.lookup_form(name)
            && (text == bound.text || paths.name(text) == *name)
        {
            return Some(Relation::Ordered(Ordering::Equal));
        }
        if self.is_by_text() {
            return Some(by_text());
        }
        if let Some(order) = bound.is_a_number.then(|| number::compare(text, &bound.text)).flatten()
        {
            return Some(Relation::Ordered(order));
        }
        let is_plain = !bound.is_a_number && bound.date == Err(Flaw::Unreadable);
        if is_plain && self.is_of_equality() {
            return Some(by_text());
        }
        match (Date::read(text, self.key.conventions.dates), bound.date) {
            (Ok(date), Ok(bound)) => {
                return Some(date.compare(&bound).map_or(Relation::Around, Relation::Ordered));
            }
            (Err(Flaw::Ambiguous), Ok(_)) => doubts.add(&self.key, Flaw::Ambiguous, text, verdict),
            (_, Err(Flaw::Ambiguous)) => {
                doubts.add(&self.key, Flaw::Ambiguous, &bound.text, verdict)
            }
            (Err(Flaw::Unreadable), _) if is_plain && !number::is_number(text) => {
                return Some(by_text());
            }
            _ if is_plain && matches!(self.value, Value::Typed(_)) => {
                doubts.refuse(&self.typed, || Cause::NotComparable {
                    test: typed(&self.typed).into(),
                    written: quoted(text),
                    place: verdict.spot(),
                    in_braces: typed(&format!(
                        "{}{{{}}}",
                        self.typed.trim_end().trim_end_matches(&bound.text),
                        bound.text
                    ))
                    .into(),
                })
            }
            _ => return Some(Relation::OfAnotherKind),
        }
        None
    }

    /// `!=` looks for an equal value too, and is turned round afterwards.
    fn fits(&self, relation: Relation) -> bool {
        let order = match relation {
            Relation::Ordered(order) => order,
            Relation::Around => {
                return matches!(self.operator, Operator::AtMost | Operator::AtLeast);
            }
            Relation::OfAnotherKind => return false,
        };
        match self.operator {
            Operator::Is | Operator::IsNot => order.is_eq(),
            Operator::Below => order.is_lt(),
            Operator::Above => order.is_gt(),
            Operator::AtMost => order.is_le(),
            Operator::AtLeast => order.is_ge(),
        }
    }
}
