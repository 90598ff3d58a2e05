//! Totals for each value of a key. Memory grows only with the number of values.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::merge::Merge;
use super::standing::Standing;
use super::totals::Totals;
use crate::mirror::{Player, Symmetries, Symmetry};
use crate::problem::Finding;
use crate::record::names;
use crate::verdict::Verdict;

/// What games are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Batch,
    Player,
    Symmetry,
    Size,
    Event,
    Round,
    Ruleset,
    File,
}

impl Key {
    pub fn name(self) -> &'static str {
        ["batch", "player", "symmetry", "size", "event", "round", "ruleset", "file"][self as usize]
    }
}

/// Games with no value for the key are under the empty text.
#[derive(Debug, Default)]
pub struct Groups<T> {
    places: HashMap<String, usize>,
    groups: Vec<T>,
}

impl<T: Merge> Groups<T> {
    fn entry(&mut self, value: &str) -> &mut T {
        let value = names::composed(value);
        let place = self.places.get(&*value).copied().unwrap_or_else(|| {
            self.places.insert(value.into_owned(), self.groups.len());
            self.groups.push(T::default());
            self.groups.len() - 1
        });
        &mut self.groups[place]
    }

    /// Numbers sort as numbers, symmetries in their usual order, and the absent value last.
    pub fn sorted(self, key: Key) -> Vec<(String, T)> {
        let mut rows: Vec<_> = self.into_rows().collect();
        let symmetry =
            |value: &str| value.parse::<Symmetry>().ok().filter(|_| key == Key::Symmetry);
        rows.sort_by(|(a, _), (b, _)| {
            (a.is_empty(), symmetry(a)).cmp(&(b.is_empty(), symmetry(b))).then(natural(a, b))
        });
        rows
    }

    fn into_rows(mut self) -> impl Iterator<Item = (String, T)> {
        self.places
            .into_iter()
            .map(move |(value, place)| (value, std::mem::take(&mut self.groups[place])))
    }
}

impl<T: Merge> Merge for Groups<T> {
    fn merge(&mut self, other: Self) {
        other.into_rows().for_each(|(value, group)| self.entry(&value).merge(group));
    }
}

impl Groups<Totals> {
    pub fn add(&mut self, key: Key, verdict: &Verdict) {
        let (replay, labels, mut digits) = (&verdict.replay, verdict.labels, itoa::Buffer::new());
        let value = match key {
            // The batch is the run's own summary, and players have standings instead.
            Key::Batch | Key::Player => return,
            Key::Symmetry => {
                let echo = replay.mirror.run.filter(|_| verdict.findings.contains(Finding::Echo));
                let fitted = replay
                    .mirror
                    .forfeit
                    .map(|it| it.symmetries)
                    .or(echo.map(|run| run.symmetries));
                return fitted
                    .unwrap_or(Symmetries::NONE)
                    .iter()
                    .for_each(|it| self.entry(it.name()).add(verdict));
            }
            Key::Size => replay.size.map(|size| digits.format(size)),
            Key::Event => labels.event.as_deref(),
            Key::Round => labels.round.as_deref(),
            Key::Ruleset => Some(replay.ruleset.name),
            Key::File => Some(verdict.place.file),
        };
        self.entry(value.unwrap_or_default()).add(verdict);
    }
}

impl Groups<Standing> {
    pub fn add(&mut self, verdict: &Verdict) {
        let names = Player::BOTH.map(|side| verdict.labels.player(side));
        let is_bye = verdict.replay.mirror.turns == 0 && names != [None, None];
        for (side, name) in Player::BOTH.into_iter().zip(names) {
            // The empty seat of a bye is nobody's game.
            if name.is_some() || !is_bye {
                self.entry(name.unwrap_or_default()).add(verdict, side);
            }
        }
    }
}

/// `round 2` before `round 10`, and letter case last.
fn natural(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
            let is_number = piece[0].is_ascii_digit();
            let piece = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (!is_number, if is_number { piece.len() } else { 0 }, piece.to_ascii_lowercase())
        })
    }
    pieces(a).cmp(pieces(b)).then(a.cmp(b))
}
