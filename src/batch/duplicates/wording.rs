//! Tells the user of two records that may be one game, and how to settle that.

use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::entry::Results;
use super::relation::Relation;
use super::turns::Stored;
use super::{Handling, Policy};
use crate::batch::ProjectPaths;
use crate::mirror::Player;
use crate::problem::{Cause, Duplicate, Public, Spot, counted};
use crate::record::Masks;
use crate::verdict::Verdict;

/// How a game that still counts stands to an earlier one.
pub struct Conflict {
    pub(super) relation: Relation,
    pub(super) earlier: Spot,
    /// The earlier game's turns, if the two are versions.
    pub(super) turns: Option<Stored>,
    /// Those of the earlier game, and those of the later.
    pub(super) results: [Results; 2],
    /// Whether they share an id, and whether a round.
    pub(super) shares: [bool; 2],
}

impl Conflict {
    /// Whether the later record has moves of its own to show.
    pub fn has_other_moves(&self) -> bool {
        self.relation.is_of_versions()
    }

    /// `later` is the game that was found to repeat another.
    pub fn cause(&self, later: &Verdict, policy: Policy, paths: &ProjectPaths) -> Cause {
        let turns = self.turns.as_ref().zip(Stored::of(later));
        let turns =
            turns.map(|(earlier, own)| [earlier, &own].map(|it| it.names(&later.record.moves)));
        let same_turns = turns
            .as_ref()
            .map(|[one, other]| one.iter().zip(other).take_while(|(a, b)| a == b).count());
        let mut duplicate = Box::new(Duplicate {
            earlier: self.earlier.clone(),
            players: later.labels.pairing(),
            published_players: later.labels.published(&Masks::default()).pairing(),
            difference: Public::new(self.difference(later, same_turns)),
            details: Vec::new(),
        });
        if policy.handling != Handling::SettleOrRefuse || self.relation == Relation::Rematch {
            let cure = match self.relation {
                Relation::HalfVoided => "; give the ruling tests that fit both",
                Relation::Rematch | Relation::Alike | Relation::Copy
                    if !self.has_another_result() =>
                {
                    "; both count, and if they are one game, --duplicates skip counts it once"
                }
                _ => {
                    "; both count, so take the wrong one out, or void it with the ruling that `mirror-audit stats` prints"
                }
            };
            return Cause::Duplicate { duplicate, cure };
        }
        if self.relation == Relation::Alike && !self.has_another_result() {
            let cure = "nothing shows whether it was played twice. --duplicates skip counts a copy once, and --duplicates warn counts both";
            return Cause::DuplicateInDoubt { duplicate, cure };
        }
        for (side, spot) in [self.earlier.clone(), later.spot()].into_iter().enumerate() {
            let moves = turns.as_ref().zip(same_turns).map(|(turns, same)| {
                let differing =
                    turns[side].get(same).map(|name| format!("{name} on {}, ", turn(later, same)));
                format!(
                    "{}, {}",
                    counted(turns[side].len() as u64, "turn"),
                    differing.unwrap_or_default()
                )
            });
            let [recorded, winner] = self.results[side].words();
            let ruled = if self.results[side].is_void() { ", void" } else { "" };
            duplicate.details.push(format!(
                "{spot}: {}recorded: {recorded}, audited: {winner}{ruled}",
                moves.unwrap_or_default()
            ));
        }
        duplicate.details.extend(self.ruling(later, paths));
        let cure = match self.relation {
            Relation::HalfVoided => {
                "it was surely meant for the game, so give it tests that fit both"
            }
            _ => {
                "take the wrong one out, or void it. If they are two games, give them ids, or use --duplicates warn"
            }
        };
        Cause::DuplicateInDoubt { duplicate, cure }
    }

    fn has_another_result(&self) -> bool {
        let [earlier, later] = self.results.map(Results::recorded);
        earlier != later && later != 0
    }

    fn difference(&self, later: &Verdict, same_turns: Option<usize>) -> String {
        let [one, other] = self.results;
        match self.relation {
            Relation::OtherMoves => match same_turns {
                Some(same) => format!(", but the two differ from {} on", turn(later, same)),
                None => ", but its moves differ".to_owned(),
            },
            Relation::OtherSides => ", but with the sides swapped".to_owned(),
            Relation::HalfVoided => ", and a ruling voids only one of them".to_owned(),
            _ if self.has_another_result() => ", but its recorded result differs".to_owned(),
            Relation::OtherAudit if one.winner() != other.winner() => {
                ", but it has another winner".to_owned()
            }
            Relation::OtherAudit => {
                ", but a result, a finding or a value that is counted stands in only one of them"
                    .to_owned()
            }
            Relation::Rematch | Relation::Alike | Relation::Copy => String::new(),
        }
    }

    /// The lines of a ruling that voids the earlier record or, if one is void already, both.
    fn ruling(&self, later: &Verdict, paths: &ProjectPaths) -> Vec<String> {
        let labels = later.labels;
        let first = if self.relation == Relation::OtherSides { Player::P2 } else { Player::P1 };
        let shared = [("id", labels.id.as_deref()), ("round", labels.round.as_deref())];
        let shared = shared
            .into_iter()
            .zip(self.shares)
            .filter_map(|(label, is_shared)| is_shared.then_some(label));
        let players = [("p1", labels.player(first)), ("p2", labels.player(first.opponent()))];
        // With the labels among its tests, the ruling cannot come to fit another game when lines move.
        let mut tests: Vec<String> = shared
            .chain(players)
            .filter_map(|(key, value)| Some(format!("{key}={}", value?)))
            .collect();
        let lead = match self.relation {
            Relation::HalfVoided => "This ruling voids both:",
            _ => {
                let record = self
                    .turns
                    .as_ref()
                    .filter(|_| self.earlier == later.spot())
                    .map(|it| format!("record={}", it.record));
                let place = [
                    format!("file={}", paths.name(&self.earlier.file)),
                    format!("line={}", self.earlier.line),
                ];
                tests.splice(..0, place.into_iter().chain(record));
                "To void the first, add this to mirror-audit.toml:"
            }
        };
        let tests: Vec<String> = tests
            .iter()
            .map(|test| TomlStringBuilder::new(test).as_basic().to_toml_value())
            .collect();
        let ruling = ["[[ruling]]", &format!("game = [{}]", tests.join(", ")), "result = \"void\""]
            .map(|line| format!("  {line}"));
        [lead.to_owned()].into_iter().chain(ruling).collect()
    }
}

fn turn(verdict: &Verdict, turns_before: usize) -> String {
    verdict.replay.numbering.name(turns_before as u32 + 1)
}
