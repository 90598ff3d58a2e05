//! Keeps one code from filling standard error.

use std::collections::HashSet;

use super::console::Console;
use crate::problem::{Cause, Problem, grouped};

/// With the line that counts the rest.
const MAX_LINES: u64 = 5;

#[derive(Default)]
pub struct Repeated {
    /// In the order in which their codes first came.
    tallies: Vec<Tally>,
    /// The players whose duplicates have had a line.
    pairings: HashSet<Option<String>>,
}

struct Tally {
    code: &'static str,
    is_an_error: bool,
    said: u64,
    unsaid: u64,
    /// The first that was not said, unless it only repeats a line.
    held: Option<Problem>,
    any: Problem,
}

impl Repeated {
    pub fn say(&mut self, problem: &Problem, console: &Console) {
        let (code, is_an_error) = (problem.cause.code(), problem.severity().is_an_error());
        // Each of these is a sum already.
        if let Cause::PassedOver { .. } = problem.cause {
            return console.problem(problem);
        }
        let known = self
            .tallies
            .iter()
            .position(|tally| tally.code == code && tally.is_an_error == is_an_error);
        let place = known.unwrap_or_else(|| {
            self.tallies.push(Tally {
                code,
                is_an_error,
                said: 0,
                unsaid: 0,
                held: None,
                any: problem.clone(),
            });
            self.tallies.len() - 1
        });
        let tally = &mut self.tallies[place];
        let is_news = match &problem.cause {
            _ if tally.held.is_some() => false,
            Cause::Duplicate { duplicate, .. } => self.pairings.insert(duplicate.players.clone()),
            _ => true,
        };
        if is_news && tally.said < MAX_LINES - 1 {
            tally.said += 1;
            return console.problem(problem);
        }
        tally.unsaid += 1;
        if is_news {
            tally.held = Some(problem.clone());
        }
    }

    pub fn count_the_rest(&self, console: &Console) {
        for Tally { code, unsaid, held, any, .. } in &self.tallies {
            match (unsaid, held) {
                (0, _) => {}
                (1, Some(last)) => console.problem(last),
                _ => console.say(
                    any.severity(),
                    &format!("{code}: {} more{}", grouped(*unsaid), where_to_look(any)),
                ),
            }
        }
    }
}

fn where_to_look(problem: &Problem) -> &'static str {
    match problem.cause {
        // Only totals find these.
        Cause::SimilarNames { .. } | Cause::CountsFromOne => "",
        _ => ", which `mirror-audit check --all --format jsonl` lists",
    }
}
