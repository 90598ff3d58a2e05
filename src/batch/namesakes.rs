//! Finds two people who would share a row of the standings.

use foldhash::HashMap;

use super::merge::Merge;
use crate::problem::{Cause, Problem, Spot, quoted};
use crate::record::names::Matching;
use crate::verdict::Verdict;

#[derive(Debug, Default)]
pub struct Namesakes {
    /// By what all spellings of a name share, the first game that gives it an id.
    ids: HashMap<String, Bearer>,
    /// The first sign of namesakes.
    pub problem: Option<Box<Problem>>,
}

#[derive(Debug)]
struct Bearer {
    name: String,
    id: String,
    spot: Spot,
    sources: [&'static str; 2],
}

impl Namesakes {
    /// Notes a game in which two spellings of one name meet.
    #[inline]
    pub fn compare_opponents(&mut self, verdict: &Verdict, matching: Matching) {
        if let [Some(one), Some(other)] = &verdict.labels.players
            && self.problem.is_none()
            && matching.is_one_player(one, other)
            && !Matching::Exact.is_one_player(one, other)
        {
            let cause = Cause::NamesakesMeet { one: quoted(one), other: quoted(other) };
            self.problem = Some(Box::new(Problem::from(cause).at(verdict.spot())));
        }
    }

    /// An alias says that two people are one, so the names are those before it.
    #[inline]
    pub fn compare_ids(&mut self, verdict: &Verdict, matching: Matching) {
        let Some(given) =
            verdict.labels.player_ids.as_ref().filter(|_| matching == Matching::Loose)
        else {
            return;
        };
        for pair in verdict.record.players_before_aliases().iter().zip(&given.ids) {
            let (Some(name), Some(id)) = pair else { continue };
            let key = matching.key(name);
            if self.ids.get(&key).is_none_or(|known| known.id != *id) {
                self.add(
                    key,
                    Bearer {
                        name: name.to_string(),
                        id: id.to_string(),
                        spot: verdict.spot(),
                        sources: given.sources,
                    },
                );
            }
        }
    }

    fn add(&mut self, key: String, later: Bearer) {
        match self.ids.get(&key) {
            None => _ = self.ids.insert(key, later),
            Some(earlier) if earlier.id != later.id && self.problem.is_none() => {
                let [p1, p2] = later.sources;
                let cause = Cause::NameWithTwoIds {
                    name: quoted(&later.name),
                    one: quoted(&earlier.id),
                    other: quoted(&later.id),
                    earlier: earlier.spot.clone(),
                    options: format!("--field p1={p1} --field p2={p2}").into(),
                };
                self.problem = Some(Box::new(Problem::from(cause).at(later.spot)));
            }
            Some(_) => {}
        }
    }
}

impl Merge for Namesakes {
    fn merge(&mut self, other: Namesakes) {
        let mut bearers: Vec<_> = other.ids.into_iter().collect();
        bearers.sort_by(|(one, a), (other, b)| (a.spot.line, one).cmp(&(b.spot.line, other)));
        bearers.into_iter().for_each(|(key, bearer)| self.add(key, bearer));
        self.problem = self.problem.take().or(other.problem);
    }
}
