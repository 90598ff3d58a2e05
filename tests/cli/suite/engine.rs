//! A small engine of parts that can be replaced, so that one mistake at a time can be planted in it.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use serde::Deserialize;

use crate::reference::{Point, twin};

#[derive(Debug)]
pub struct Rule {
    pub pairs: usize,
    pub symmetries: Vec<usize>,
}

/// All by which an engine is judged. It need not name a symmetry.
#[derive(Debug, Deserialize, PartialEq)]
pub struct Answer {
    pub illegal_turn: Option<usize>,
    pub forfeit_turn: Option<usize>,
    pub scores: [String; 2],
    pub result: Option<String>,
}

/// A set of symmetries, a bit for each.
pub type Fits = u8;

pub struct State<'a> {
    pub size: i32,
    pub pairs: usize,
    pub counted: &'a [usize],
    pub moves: Vec<Point>,
    /// The symmetries that each pair fits.
    pub fits: Vec<Fits>,
    pub forfeit_turn: Option<usize>,
    owners: Vec<Option<usize>>,
}

impl State<'_> {
    pub fn turns(&self) -> usize {
        self.moves.len()
    }

    pub fn cells(&self) -> usize {
        self.owners.len()
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (0..self.size).contains(&x) && (0..self.size).contains(&y)
    }

    pub fn owner(&self, point: Point) -> Option<usize> {
        self.contains(point).then(|| self.owners[self.index(point)])?
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.contains(point) && self.owner(point).is_none()
    }

    pub fn stones(&self, side: usize) -> impl Iterator<Item = Point> {
        self.moves.iter().copied().skip(side).step_by(2)
    }

    /// Whether the last move is the reply that completes the opening.
    pub fn is_deciding(&self) -> bool {
        self.turns() == 2 * self.pairs
    }

    pub fn index(&self, (x, y): Point) -> usize {
        (y * self.size + x) as usize
    }
}

pub fn common(fits: &[Fits]) -> Fits {
    fits.iter().fold(Fits::MAX, |all, one| all & one)
}

pub fn beside((x, y): Point) -> Vec<Point> {
    vec![(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
}

pub fn product(sizes: &[usize]) -> BigUint {
    if sizes.is_empty() { BigUint::ZERO } else { sizes.iter().copied().product() }
}

/// The sizes of a player's groups, by flooding from each stone in the order of play.
pub fn flood(
    state: &State,
    side: usize,
    neighbours: impl Fn(Point, i32) -> Vec<Point>,
) -> Vec<usize> {
    let mut is_seen = vec![false; state.cells()];
    let mut sizes = Vec::new();
    for stone in state.stones(side) {
        let mut pending = vec![stone];
        let mut size = 0;
        while let Some(point) = pending.pop() {
            if state.owner(point) == Some(side) && !is_seen[state.index(point)] {
                is_seen[state.index(point)] = true;
                size += 1;
                pending.extend(neighbours(point, state.size));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    sizes
}

type Admit = dyn Fn(&State, Point) -> Option<Point>;
type Fit = dyn Fn(&State, usize, Point, Point) -> bool;
type Test = dyn Fn(&State) -> bool;
type Groups = dyn Fn(&State, usize) -> Vec<usize>;
type Scoring = dyn Fn(&[usize]) -> BigInt;
type Compare = dyn Fn(&[usize], &[usize]) -> Ordering;
type Amend = dyn Fn(&State, &mut Answer);

pub struct Engine {
    pub mistake: String,
    /// Where a move's stone lands, or `None` to refuse it.
    pub admit: Box<Admit>,
    /// Whether a lead and a reply fit a symmetry.
    pub fit: Box<Fit>,
    /// Asked after each move.
    pub trips: Box<Test>,
    pub is_finished: Box<Test>,
    pub groups: Box<Groups>,
    /// The score that is shown.
    pub score: Box<Scoring>,
    /// Of `p1`'s groups with `p2`'s.
    pub compare: Box<Compare>,
    pub amend: Box<Amend>,
}

impl Engine {
    pub fn right() -> Engine {
        Engine {
            mistake: String::new(),
            admit: Box::new(|state, point| {
                (state.forfeit_turn.is_none() && state.is_free(point)).then_some(point)
            }),
            fit: Box::new(|state, symmetry, lead, reply| twin(symmetry, lead, state.size) == reply),
            trips: Box::new(|state| state.is_deciding() && common(&state.fits) != 0),
            is_finished: Box::new(|state| state.turns() >= state.cells()),
            groups: Box::new(|state, side| flood(state, side, |point, _| beside(point))),
            score: Box::new(|sizes| product(sizes).into()),
            compare: Box::new(|p1, p2| product(p1).cmp(&product(p2))),
            amend: Box::new(|_, _| {}),
        }
    }

    pub fn replay(&self, size: i32, rule: &Rule, moves: &[Point]) -> Answer {
        let mut state = State {
            size,
            pairs: rule.pairs,
            counted: &rule.symmetries,
            moves: Vec::new(),
            fits: Vec::new(),
            forfeit_turn: None,
            owners: vec![None; (size * size) as usize],
        };
        let refused = moves.iter().position(|&point| self.play(&mut state, point).is_none());
        let [p1, p2] = [0, 1].map(|side| (self.groups)(&state, side));
        let by_scores = || match (self.compare)(&p1, &p2) {
            Ordering::Greater => "p1",
            Ordering::Less => "p2",
            Ordering::Equal => "draw",
        };
        let by_forfeit = state.forfeit_turn.map(|_| "p1");
        let result = by_forfeit.or_else(|| (self.is_finished)(&state).then(by_scores));
        let mut answer = Answer {
            illegal_turn: refused.map(|index| index + 1),
            forfeit_turn: state.forfeit_turn,
            scores: [&p1, &p2].map(|sizes| (self.score)(sizes).to_string()),
            result: result.map(str::to_owned),
        };
        (self.amend)(&state, &mut answer);
        answer
    }

    fn play(&self, state: &mut State, point: Point) -> Option<()> {
        let point = (self.admit)(state, point)?;
        let side = state.turns() % 2;
        if let Some(&lead) = state.moves.last().filter(|_| side == 1) {
            let fitting = state.counted.iter().filter(|&&it| (self.fit)(state, it, lead, point));
            state.fits.push(fitting.map(|symmetry| 1 << symmetry).sum());
        }
        if state.contains(point) {
            let index = state.index(point);
            state.owners[index] = Some(side);
        }
        state.moves.push(point);
        if state.forfeit_turn.is_none() && (self.trips)(state) {
            state.forfeit_turn = Some(state.turns());
        }
        Some(())
    }
}
