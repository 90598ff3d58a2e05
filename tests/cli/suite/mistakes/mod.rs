//! The mistakes that a programmer could plausibly make, a file for each part of an engine.
//!
//! One that only odd or only even boards can show ends its name with "on odd boards" or "on even boards".

mod arithmetic;
mod ending;
mod groups;
mod legality;
mod rule;
mod symmetries;

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::engine::{Answer, Engine, State, flood};
use crate::reference::Point;

pub fn all() -> Vec<Engine> {
    let mut list = List(Vec::new());
    symmetries::plant(&mut list);
    rule::plant(&mut list);
    groups::plant(&mut list);
    arithmetic::plant(&mut list);
    ending::plant(&mut list);
    legality::plant(&mut list);
    list.0
}

/// Each method adds an engine with the part of that name replaced.
struct List(Vec<Engine>);

impl List {
    fn add(&mut self, mistake: &str) -> &mut Engine {
        self.0.push(Engine { mistake: mistake.to_owned(), ..Engine::right() });
        self.0.last_mut().unwrap()
    }

    fn admit(&mut self, name: &str, part: impl Fn(&State, Point) -> Option<Point> + 'static) {
        self.add(name).admit = Box::new(part);
    }

    fn fit(&mut self, name: &str, part: impl Fn(&State, usize, Point, Point) -> bool + 'static) {
        self.add(name).fit = Box::new(part);
    }

    fn trips(&mut self, name: &str, part: impl Fn(&State) -> bool + 'static) {
        self.add(name).trips = Box::new(part);
    }

    fn is_finished(&mut self, name: &str, part: impl Fn(&State) -> bool + 'static) {
        self.add(name).is_finished = Box::new(part);
    }

    fn groups(&mut self, name: &str, part: impl Fn(&State, usize) -> Vec<usize> + 'static) {
        self.add(name).groups = Box::new(part);
    }

    fn neighbours(&mut self, name: &str, part: impl Fn(Point, i32) -> Vec<Point> + 'static) {
        self.groups(name, move |state, side| flood(state, side, &part));
    }

    fn score(&mut self, name: &str, part: impl Fn(&[usize]) -> BigInt + 'static) {
        self.add(name).score = Box::new(part);
    }

    fn compare(&mut self, name: &str, part: impl Fn(&[usize], &[usize]) -> Ordering + 'static) {
        self.add(name).compare = Box::new(part);
    }

    fn amend(&mut self, name: &str, part: impl Fn(&State, &mut Answer) + 'static) {
        self.add(name).amend = Box::new(part);
    }
}
