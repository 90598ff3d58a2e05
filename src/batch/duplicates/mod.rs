//! Finds twins, and tells a copy from a game that was played again. It is shown every game in input order.

use std::collections::HashSet;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::batch::places::{Places, TwinKey};
use crate::games::Identity;
use crate::limits::MAX_GAMES_COMPARED;
use crate::mirror::Outcome;
use crate::problem::{Cause, Public, Spot, Twins};
use crate::record::{Text, names};
use crate::verdict::Verdict;

/// What becomes of the later twin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    /// A copy is left out, and a replay counts. Where nobody can tell, both count.
    Settle,
    /// The same, but where nobody can tell, that is an error.
    SettleOrRefuse,
    Warn,
    Skip,
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub handling: Handling,
    /// `--duplicates` was given, so games with no players are compared like any other.
    pub is_asked: bool,
}

/// What a worker notes of a game.
pub struct Sighting {
    identity: Identity,
    labels: Labels,
    result: Results,
    is_nameless: bool,
    line: u32,
    record: u64,
}

/// A hash of each label, or 0 where it is absent.
#[derive(Clone, Copy)]
struct Labels {
    id: u32,
    event: u32,
    round: u32,
    date: u32,
}

/// A bit for each recorded result.
type Results = u8;

impl Sighting {
    #[inline]
    pub fn new(identity: Identity, verdict: &Verdict) -> Sighting {
        let hash = |text: &Text| text.as_deref().map_or(0, hash_of_a_label);
        let labels = verdict.labels;
        Sighting {
            identity,
            labels: Labels {
                id: hash(&labels.id),
                event: hash(&labels.event),
                round: hash(&labels.round),
                date: hash(&labels.date),
            },
            result: match verdict.claims.outcome {
                Some(Outcome::Win(player)) => 1 << player.index(),
                Some(Outcome::Draw) => 4,
                None => 8 * u8::from(verdict.claims.no_winner),
            },
            is_nameless: labels.is_nameless(),
            line: verdict.place.line.try_into().unwrap_or(u32::MAX),
            record: verdict.place.record,
        }
    }

    /// Among a billion games, two different keys share these 96 bits in one batch of 10¹¹.
    #[inline]
    fn key(&self, by: By) -> TwinKey {
        let Labels { id, event, round, date } = self.labels;
        let salt = match by {
            By::Moves => 0,
            By::Id => salt(&[id]),
            By::Round => salt(&[0, round]),
            By::AllLabels => salt(&[id, event, round, date]),
        };
        let hash = self.identity.hash ^ u128::from(salt);
        [0, 32, 64].map(|shift| (hash >> shift) as u32)
    }
}

#[inline(never)]
fn hash_of_a_label(text: &str) -> u32 {
    (xxh3_64(names::composed(text).as_bytes()) as u32).max(1)
}

fn salt(labels: &[u32]) -> u64 {
    xxh3_64(&labels.iter().flat_map(|label| label.to_le_bytes()).collect::<Vec<u8>>())
}

impl Labels {
    fn differ(self, other: Labels) -> bool {
        let pairs = [
            (self.id, other.id),
            (self.event, other.event),
            (self.round, other.round),
            (self.date, other.date),
        ];
        pairs.into_iter().any(|(one, other)| differ(one, other))
    }
}

fn differ(one: u32, other: u32) -> bool {
    one != 0 && other != 0 && one != other
}

fn is_shared(one: u32, other: u32) -> bool {
    one != 0 && one == other
}

/// The keys that an earlier game is found under. The first long game of its kind needs only `Moves`. With the
/// others, a game meets its likeliest twins at once, however many there are.
#[derive(Clone, Copy)]
enum By {
    Moves,
    Id,
    Round,
    AllLabels,
}

/// A game that counts. It takes 28 bytes, and each of its keys up to 40.
struct Seen {
    labels: Labels,
    file: u32,
    line: u32,
    result: Results,
    /// Those of its later twins too.
    all_results: Results,
}

/// What two twins are to each other. Of several earlier ones, the last in this order decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Replay,
    Undecided,
    Copy,
}

/// What is done with a later twin.
pub enum Fate {
    LeftOut,
    Counts { earlier: Spot, has_another_result: bool, is_undecided: bool },
}

pub struct Duplicates {
    policy: Policy,
    seen: Vec<Seen>,
    places: Places,
    files: Vec<Arc<str>>,
    /// The pairs of files that have shown what may be a copy of a long game, the earlier first.
    overlapping: HashSet<(u32, u32)>,
}

impl Duplicates {
    pub fn new(policy: Policy) -> Duplicates {
        Duplicates {
            policy,
            seen: Vec::new(),
            places: Places::default(),
            files: Vec::new(),
            overlapping: HashSet::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.seen.len() > MAX_GAMES_COMPARED
    }

    /// The fates of the later twins among some games of one file, by their places in it and in that order.
    pub fn take(&mut self, file: &Arc<str>, games: &[Sighting]) -> Vec<(u64, Fate)> {
        if games.is_empty() {
            return Vec::new();
        }
        if self.files.last() != Some(file) {
            self.files.push(file.clone());
        }
        // Lookups that wait for nothing overlap, and bring each game's part of the table into the cache.
        std::hint::black_box(
            games.iter().filter_map(|game| self.places.get(game.key(By::Moves))).count(),
        );
        // The long games show whether this file is a copy, which the short ones need to know.
        let long = games.iter().filter(|game| !game.identity.is_short);
        let short = games.iter().filter(|game| game.identity.is_short);
        let mut fates: Vec<_> =
            long.chain(short).filter_map(|game| Some((game.record, self.fate(game)?))).collect();
        fates.sort_by_key(|&(record, _)| record);
        fates
    }

    #[inline]
    fn fate(&mut self, game: &Sighting) -> Option<Fate> {
        if !game.identity.is_short {
            let (key, place) = (game.key(By::Moves), self.seen.len() as u32);
            if self.places.get(key).is_none() {
                self.places.add(key, place);
                self.remember(game);
                return None;
            }
        }
        self.fate_by_labels(game)
    }

    fn fate_by_labels(&mut self, game: &Sighting) -> Option<Fate> {
        let with_no_id = Sighting { labels: Labels { id: 0, ..game.labels }, ..*game }.key(By::Id);
        let keys = [By::Moves, By::Id, By::Round, By::AllLabels].map(|by| game.key(by));
        let earlier = keys.into_iter().chain([with_no_id]).filter_map(|key| self.places.get(key));
        let earlier: Vec<usize> = earlier.map(|place| place as usize).collect();
        let twins = earlier
            .iter()
            .rev()
            .filter_map(|&place| Some((self.kinship(&self.seen[place], game)?, place)));
        let fate = twins
            .max_by_key(|&(kinship, _)| kinship)
            .map(|(kinship, place)| self.decide(kinship, place, game));
        if !matches!(fate, Some(Fate::LeftOut)) {
            let place = self.seen.len() as u32;
            keys[1..].iter().for_each(|&key| self.places.set(key, place));
            earlier.into_iter().for_each(|place| self.seen[place].all_results |= game.result);
            self.remember(game);
        }
        fate
    }

    /// `None` if they are no twins.
    fn kinship(&self, earlier: &Seen, game: &Sighting) -> Option<Kinship> {
        let in_two_files = earlier.file != self.file();
        let shares_an_id = is_shared(earlier.labels.id, game.labels.id);
        let shares_a_round = is_shared(earlier.labels.round, game.labels.round);
        let labels_differ = earlier.labels.differ(game.labels);
        if game.is_nameless && !(self.policy.is_asked || shares_an_id || in_two_files) {
            return None;
        }
        if game.identity.is_short {
            let files_overlap =
                in_two_files && self.overlapping.contains(&(earlier.file, self.file()));
            if labels_differ || !(shares_an_id || shares_a_round || files_overlap) {
                return None;
            }
            if in_two_files && !files_overlap {
                return Some(Kinship::Undecided);
            }
        }
        if differ(earlier.labels.id, game.labels.id) {
            return Some(Kinship::Replay);
        }
        let agree = !labels_differ && game.result & !earlier.result == 0;
        let is_a_copy = agree && (shares_an_id || (shares_a_round && in_two_files));
        Some(if is_a_copy { Kinship::Copy } else { Kinship::Undecided })
    }

    fn decide(&mut self, kinship: Kinship, place: usize, game: &Sighting) -> Fate {
        let earlier = &self.seen[place];
        if kinship != Kinship::Replay && !game.identity.is_short {
            self.overlapping.insert((earlier.file, self.file()));
        }
        let is_left_out = match self.policy.handling {
            Handling::Settle | Handling::SettleOrRefuse => kinship == Kinship::Copy,
            Handling::Skip => game.result & !earlier.all_results == 0,
            Handling::Warn | Handling::Off => false,
        };
        if is_left_out {
            return Fate::LeftOut;
        }
        Fate::Counts {
            earlier: Spot {
                file: self.files[earlier.file as usize].clone(),
                line: earlier.line.into(),
            },
            has_another_result: game.result & !earlier.result != 0,
            is_undecided: kinship == Kinship::Undecided,
        }
    }

    #[inline]
    fn remember(&mut self, game: &Sighting) {
        let Sighting { labels, line, result, .. } = *game;
        self.seen.push(Seen { labels, file: self.file(), line, result, all_results: result });
    }

    /// The place of the file that is going by.
    fn file(&self) -> u32 {
        self.files.len() as u32 - 1
    }
}

impl Fate {
    /// What is said of a twin that counts.
    pub fn cause(&self, verdict: &Verdict, policy: Policy) -> Option<Cause> {
        let &Fate::Counts { ref earlier, has_another_result, is_undecided } = self else {
            return None;
        };
        let players = verdict.labels.published(&Default::default()).pairing().map(Public::new);
        let twins = Twins { earlier: earlier.clone(), players, has_another_result };
        let cure = match policy.handling {
            Handling::SettleOrRefuse if is_undecided => {
                return Some(Cause::UndecidedTwins { twins });
            }
            _ if has_another_result => ", so if they are one game, take the wrong one out",
            _ => ", and if they are one game, --duplicates skip counts it once",
        };
        Some(Cause::Duplicate { twins, cure })
    }
}
