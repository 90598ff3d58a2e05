//! One `--where`.

use std::cmp::Ordering;
use std::str::FromStr;

use super::date::{Date, DateOrder, Flaw};
use super::key::{BadKey, Doubts, Key, is_placeholder};
use super::number;
use crate::mirror::Symmetry;
use crate::problem::{Cause, Finding, quoted};
use crate::record::names;
use crate::verdict::{Status, Verdict};

#[derive(Clone, Debug)]
pub struct Test {
    key: Key,
    operator: Operator,
    value: String,
    /// The value, if it is a date.
    date: Option<Date>,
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
        // A misspelt word would match nothing, and so hide every finding.
        let words = match key.typed.as_str() {
            "findings" => Finding::ALL.map(Finding::name).to_vec(),
            "status" => Status::ALL.map(Status::name).to_vec(),
            "winner" | "recorded_winner" => vec!["p1", "p2", "draw"],
            _ if key.is_symmetry() || key.is_list() => Symmetry::ALL.map(Symmetry::name).to_vec(),
            _ => Vec::new(),
        };
        if !words.is_empty() && !value.is_empty() && !words.contains(&value.as_str()) {
            return Err(BadTest::Value(key.typed, words.join(", ")));
        }
        if key.is_numeric() && !value.is_empty() && !number::is_number(&value) {
            let due = "numbers. A test compares with one number, and for several conditions --where is given again";
            return Err(BadTest::Value(key.typed, due.to_owned()));
        }
        Ok(Test { key, operator, value, date: None })
    }
}

impl Test {
    /// Readies the test for a run, as [`Key::bind`] does.
    pub fn bind(
        &mut self,
        dates: Option<DateOrder>,
        keep: impl FnOnce(&str) -> usize,
    ) -> Result<(), Cause> {
        self.key.bind(dates, keep);
        match Date::read(&self.value, dates) {
            Err(Flaw::Ambiguous) if !self.is_by_text() => {
                return Err(Cause::AmbiguousDate {
                    written: quoted(&self.value),
                    place: "--where".into(),
                });
            }
            date => self.date = date.ok(),
        }
        Ok(())
    }

    pub fn keeps(&self, verdict: &Verdict, doubts: &mut Doubts) -> bool {
        let (mut is_absent, mut any_fits, mut is_in_doubt) = (true, false, false);
        self.key.each_value(verdict, doubts, &mut |text, _, doubts| {
            let is_list = self.key.is_list();
            for text in text
                .split(|sign| is_list && sign == '|')
                .map(str::trim)
                .filter(|text| !self.is_absent(text))
            {
                is_absent = false;
                if self.mixes_kinds(text) {
                    doubts.add(&self.key, Flaw::OtherKind, text, verdict);
                }
                match self.compare(text) {
                    Ok(order) => any_fits |= self.fits(order),
                    Err(flaw) => {
                        doubts.add(&self.key, flaw, text, verdict);
                        is_in_doubt = true;
                    }
                }
            }
        });
        if is_in_doubt
            || (is_absent
                && verdict.record.problems.fault().is_some_and(|fault| fault.cause.hides_fields()))
        {
            return true;
        }
        let matches = if self.value.is_empty() { is_absent } else { any_fits };
        matches != (self.operator == Operator::IsNot)
    }

    fn is_absent(&self, text: &str) -> bool {
        text.is_empty() || (is_placeholder(text) && !self.is_by_text() && text != self.value)
    }

    /// Whether a comparison is most likely not what was meant: `unrated` as above `1800`, or a Unix time
    /// as above any year.
    fn mixes_kinds(&self, text: &str) -> bool {
        if !self.key.is_a_field() || self.value.is_empty() {
            return false;
        }
        let is_date = || Date::read(text, self.key.dates) != Err(Flaw::Unreadable);
        let is_ordering = !matches!(self.operator, Operator::Is | Operator::IsNot);
        match (number::is_number(text), number::is_number(&self.value), self.date.is_some()) {
            (true, true, true) => text.len() >= 8 && text.len() != self.value.len() && is_date(),
            (true, true, false) | (false, false, false) => false,
            (_, _, true) => is_ordering && !is_date(),
            _ => is_ordering,
        }
    }

    fn is_by_text(&self) -> bool {
        matches!(self.operator, Operator::Is | Operator::IsNot) && self.key.is_label()
    }

    /// `None` for a partial date that may lie on either side of the value.
    fn compare(&self, text: &str) -> Result<Option<Ordering>, Flaw> {
        if !self.is_by_text() {
            if let Some(order) = number::compare(text, &self.value) {
                return Ok(Some(order));
            }
            match self.date.map(|bound| (Date::read(text, self.key.dates), bound)) {
                Some((Ok(date), bound)) => return Ok(date.compare(&bound)),
                Some((Err(Flaw::Ambiguous), _)) => return Err(Flaw::Ambiguous),
                _ => {}
            }
        }
        Ok(Some((*names::composed(text)).cmp(&self.value)))
    }

    /// `!=` looks for an equal value too, and is turned round afterwards.
    fn fits(&self, order: Option<Ordering>) -> bool {
        match self.operator {
            Operator::Is | Operator::IsNot => order == Some(Ordering::Equal),
            Operator::Below => order == Some(Ordering::Less),
            Operator::Above => order == Some(Ordering::Greater),
            Operator::AtMost => order != Some(Ordering::Greater),
            Operator::AtLeast => order != Some(Ordering::Less),
        }
    }
}
