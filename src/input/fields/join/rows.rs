//! Packs the rows of one block, and works out which game each belongs to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::packed;
use super::slot::{Slot, SlotKind};
use crate::input::fields::{Role, Value};
use crate::input::text;
use crate::problem::{Cause, Problem, quoted};
use crate::record::names;

/// Stands between the id, the event and the round in a key.
pub const GAP: u8 = 0;

#[derive(Debug, Default, PartialEq)]
pub struct Rows {
    /// The facts and the key of each row.
    pub(super) text: Vec<u8>,
    pub(super) steps: Vec<u8>,
    pub(super) rows: Vec<Row>,
    /// Warnings and notes about the rows.
    pub problems: Vec<Problem>,
    /// A few of the kinds of event that have carried a move.
    pub kinds: BTreeSet<String>,
}

/// Its parts are spans in its [`Rows`].
#[derive(Debug, PartialEq)]
pub struct Row {
    pub line: u64,
    /// The id, the event and the round.
    pub key: Range<usize>,
    /// What it says about the whole game, which most often repeats the row before.
    pub facts: Range<usize>,
    /// What it says about its own move and moment.
    pub step: Range<usize>,
    pub has_move: bool,
    /// It is about the game, and is meant to be no move.
    pub is_remark: bool,
    pub turn: Option<u32>,
    pub fault: Option<Box<Cause>>,
}

impl Rows {
    /// Room for this many rows, which are this long in all, with the problems between them.
    pub fn new(problems: Vec<Problem>, count: usize, len: usize) -> Rows {
        let (text, steps) =
            (Vec::with_capacity(len.min(64 * count) * 5 / 4), Vec::with_capacity(16 * count));
        Rows { text, steps, rows: Vec::with_capacity(count), problems, kinds: BTreeSet::new() }
    }

    /// A row that is never finished is not added, and its bytes go unused.
    #[inline]
    pub fn start(&mut self) -> OpenRow<'_> {
        let starts = (self.text.len(), self.steps.len());
        OpenRow { rows: self, starts, labels: [(0, 0); 3], turn: None, has_move: false }
    }

    /// A row of values whose paths have been resolved.
    pub fn start_with(&mut self, values: &[(Role, Value)]) -> OpenRow<'_> {
        let mut row = self.start();
        for (role, value) in values {
            Slot::all_of(*role).for_each(|slot| row.put(slot, value));
        }
        row
    }
}

/// The row that is being added.
pub struct OpenRow<'r> {
    rows: &'r mut Rows,
    /// Where its facts and its step start.
    starts: (usize, usize),
    /// Where its first id, event and round start and end among the facts.
    labels: [(usize, usize); 3],
    /// Its first turn number, which may be unreadable.
    turn: Option<Option<u32>>,
    pub has_move: bool,
}

impl<'r> OpenRow<'r> {
    #[inline(never)]
    pub fn put(&mut self, slot: Slot, value: &Value) {
        if let Value::Nested(_) = value {
            match slot.kind {
                SlotKind::Unused => {}
                SlotKind::Fact | SlotKind::Label(_) => packed::start_nested(&mut self.rows.text),
                SlotKind::Step | SlotKind::Place | SlotKind::Turn => {
                    packed::start_nested(&mut self.rows.steps)
                }
            }
        }
        self.put_trimmed(slot, value.as_str().as_bytes());
    }

    /// Takes text in UTF-8 that has no padding.
    #[inline(always)]
    pub fn put_trimmed(&mut self, Slot { number, kind }: Slot, text: &[u8]) {
        let packed = match kind {
            _ if text.is_empty() => return,
            SlotKind::Unused => return,
            SlotKind::Fact | SlotKind::Label(_) => &mut self.rows.text,
            SlotKind::Step | SlotKind::Place | SlotKind::Turn => &mut self.rows.steps,
        };
        packed::push(packed, number as usize, text);
        match kind {
            SlotKind::Label(place)
                if let Some(label @ (_, 0)) = self.labels.get_mut(usize::from(place)) =>
            {
                *label = (packed.len() - text.len(), packed.len())
            }
            SlotKind::Turn if self.turn.is_none() => self.turn = Some(text::small_number_in(text)),
            SlotKind::Place => self.has_move = true,
            _ => {}
        }
    }

    /// A row with a fault spoils the game that it belongs to.
    #[inline(always)]
    pub fn finish(self, line: u64, fault: Option<Cause>) -> &'r mut Row {
        let Rows { text, steps, rows, .. } = self.rows;
        let (facts, step) = (self.starts.0..text.len(), self.starts.1..steps.len());
        let [id, event, round] = self.labels.map(|(start, end)| start..end);
        let fault = match (fault, &text[id.clone()]) {
            (Some(fault), _) => Some(Box::new(fault)),
            (_, []) => Some(Box::new(Cause::MoveWithNoId)),
            (_, id) => is_rounded(id)
                .then(|| Box::new(Cause::RoundedId { written: quoted(&text::decode(id)) })),
        };
        push_label(text, id);
        if event.is_empty() && round.is_empty() {
            text.extend_from_slice(&[GAP; 2]);
        } else {
            push_label(text, event);
            push_label(text, round);
        }
        let (key, turn) = (facts.end..text.len(), self.turn.flatten());
        rows.push_mut(Row {
            line,
            key,
            facts,
            step,
            has_move: self.has_move,
            is_remark: false,
            turn,
            fault,
        })
    }
}

/// Repeats a span of the text at its end, as one part of a key.
#[inline(always)]
fn push_label(text: &mut Vec<u8>, span: Range<usize>) {
    match &text[span.clone()] {
        label if label.is_ascii() => text.extend_from_within(span),
        label => text.extend(names::composed(&text::decode(label)).into_owned().into_bytes()),
    }
    text.push(GAP);
}

/// Keeps the first few kinds in the alphabet, which are the same wherever blocks are cut.
pub fn note_kind(kinds: &mut BTreeSet<String>, kind: &str) {
    if !kinds.contains(kind) && kinds.insert(kind.to_owned()) && kinds.len() > 5 {
        kinds.pop_last();
    }
}

/// Whether a spreadsheet has written a long number as `1.59502E+18`, which many ids may have become.
#[inline]
fn is_rounded(id: &[u8]) -> bool {
    let [b'1'..=b'9', ref fraction @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] = *id else {
        return false;
    };
    matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(u8::is_ascii_digit)
}
