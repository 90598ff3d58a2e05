//! What is remembered of each game in order to compare it with later ones.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::labels::LabelHashes;
use super::turns;
use crate::batch::{Conventions, Doubts, Key};
use crate::games::{self, Identity};
use crate::mirror::Outcome;
use crate::verdict::Verdict;

/// A million of these are kept, so it has just 64 bytes.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Hashes of the rule set with the two players in their order, and of the start with the moves.
    pub players: u64,
    pub moves: u64,
    pub labels: LabelHashes,
    /// The place of its file among those of the run.
    pub file: u32,
    pub line: u32,
    /// A hash of all else that totals count of it, before any ruling.
    pub counted: u16,
    pub results: Results,
    /// A bit for each result that is recorded for this game or for an earlier duplicate.
    pub all_recorded: u8,
}

/// The recorded result, the audit's winner and the ruling, in one byte.
#[derive(Clone, Copy, PartialEq)]
pub struct Results(u8);

/// An entry, with what is needed only while its game is being compared.
pub struct Candidate {
    pub entry: Entry,
    pub record: u64,
    /// What `entry.players` would be with the sides swapped. `None` unless versions of this game are looked for.
    pub swapped_players: Option<u64>,
    pub is_short: bool,
    pub is_nameless: bool,
    /// Where its turns begin in those of its block.
    pub turns_at: usize,
}

/// What a worker notes of the games of one block.
#[derive(Default)]
pub struct Candidates {
    pub(super) games: Vec<Candidate>,
    pub(super) turns: Vec<u8>,
    scratch: Vec<u8>,
}

/// How the games of a run are compared.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub conventions: Conventions,
    pub looks_for_versions: bool,
    /// Totals are grouped by these, so a copy must have the same values.
    pub keys: &'a [Key],
}

impl Results {
    fn new(verdict: &Verdict, winner: Option<Outcome>) -> Results {
        let code = |outcome| match outcome {
            Some(Outcome::Win(player)) => 1 + player.index() as u8,
            Some(Outcome::Draw) => 3,
            None => 0,
        };
        let recorded = if verdict.claims.no_winner { 4 } else { code(verdict.claims.outcome) };
        let ruling = u8::from(verdict.ruling.is_some()) + u8::from(verdict.is_void());
        Results(recorded | code(winner) << 3 | ruling << 5)
    }

    /// A bit for the recorded result, or 0 if there is none.
    pub fn recorded(self) -> u8 {
        (1 << (self.0 & 0b111)) >> 1
    }

    /// The recorded result and the winner, in words.
    pub fn words(self) -> [&'static str; 2] {
        let words = |code: u8| ["no result", "p1", "p2", "a draw"].get(usize::from(code)).copied();
        [self.0 & 0b111, self.winner()].map(|code| words(code).unwrap_or("a loss for both"))
    }

    /// A voided game has the winner that it had before its ruling.
    pub fn winner(self) -> u8 {
        self.0 >> 3 & 0b11
    }

    pub fn is_ruled(self) -> bool {
        self.0 >> 5 != 0
    }

    pub fn is_void(self) -> bool {
        self.0 >> 5 == 2
    }
}

impl Candidates {
    /// `verdict` follows its ruling, and had the `unruled_winner` before that.
    #[inline]
    pub fn add(&mut self, verdict: &Verdict, unruled_winner: Option<Outcome>, how: Comparison) {
        let Some(Identity { players, swapped_players, moves, is_short }) =
            games::identity(verdict, how.conventions.names, &mut self.scratch)
        else {
            return;
        };
        let labels = verdict.labels;
        let has_a_slot = how.looks_for_versions
            && verdict.has_moves()
            && labels.players.iter().all(Option::is_some)
            && (labels.id.is_some() || labels.round.is_some());
        let mut hashes = LabelHashes::new(labels);
        if let Some(date) = labels.date.as_deref().filter(|_| has_a_slot) {
            hashes = hashes.with_day(date, how.conventions.dates);
        }
        let winner = if verdict.is_void() { unruled_winner } else { verdict.winner };
        let results = Results::new(verdict, winner);
        let entry = Entry {
            players,
            moves,
            labels: hashes,
            file: 0,
            line: verdict.place.line.try_into().unwrap_or(u32::MAX),
            counted: counted(verdict, how.keys),
            results,
            all_recorded: results.recorded(),
        };
        self.games.push(Candidate {
            entry,
            record: verdict.place.record,
            swapped_players: has_a_slot.then_some(swapped_players),
            is_short,
            is_nameless: labels.is_nameless(),
            turns_at: self.turns.len(),
        });
        if has_a_slot {
            turns::write(verdict, &mut self.turns);
        }
    }
}

/// Another finding always changes it, and so does a value that only one of two copies has.
#[inline]
fn counted(verdict: &Verdict, keys: &[Key]) -> u16 {
    let mut counted = verdict.findings.iter().map(|finding| 1 << finding as u16).sum::<u16>();
    for key in keys {
        key.each_value(verdict, &mut Doubts::default(), &mut |value, _, _| {
            let hash = FixedState::default().hash_one(key.lookup_form(value)) as u16;
            counted = counted.rotate_left(1) ^ if value.is_empty() { 0 } else { hash.max(1) };
        });
    }
    counted
}
