//! Mistakes in which moves are refused.

use super::List;
use crate::reference::{Point, twin};
use crate::suite::engine::{State, beside, common};

/// Where a move lands, given the size.
type Landing = fn(Point, i32) -> Point;

const LANDINGS: [(&str, Landing); 12] = [
    ("a negative x counts from the end", |(x, y), size| (if x < 0 { x + size } else { x }, y)),
    ("a negative y counts from the end", |(x, y), size| (x, if y < 0 { y + size } else { y })),
    ("signs are lost", |(x, y), _| (x.abs(), y.abs())),
    ("x wraps round", |(x, y), size| (x % size, y)),
    ("y wraps round", |(x, y), size| (x, y % size)),
    ("moves are clamped to 0", |(x, y), _| (x.max(0), y.max(0))),
    ("moves are clamped to the size", |(x, y), size| (x.min(size - 1), y.min(size - 1))),
    ("only the index by rows is checked", |(x, y), size| {
        (x.rem_euclid(size), y + x.div_euclid(size))
    }),
    ("only the index by columns is checked", |(x, y), size| {
        (x + y.div_euclid(size), y.rem_euclid(size))
    }),
    ("coordinates are cut to a byte", |(x, y), _| (x & 0xff, y & 0xff)),
    ("coordinates are cut to 16 bits", |(x, y), _| (x & 0xffff, y & 0xffff)),
    ("coordinates count from 1", |(x, y), _| (x - 1, y - 1)),
];

type Test = fn(&State, Point) -> bool;

const ALSO_ALLOWED: [(&str, Test); 14] = [
    ("column -1", |state, (x, y)| x == -1 && state.contains((0, y))),
    ("row -1", |state, (x, y)| y == -1 && state.contains((x, 0))),
    ("the column past the last", |state, (x, y)| x == state.size && state.contains((0, y))),
    ("the row past the last", |state, (x, y)| y == state.size && state.contains((x, 0))),
    ("any first move", |state, _| state.turns() == 0),
    ("any cell off the board, for p2", |state, to| state.turns() % 2 == 1 && !state.contains(to)),
    ("one's own stone", |state, to| state.owner(to) == Some(state.turns() % 2)),
    ("the other's stone", |state, to| state.owner(to) == Some(1 - state.turns() % 2)),
    ("p1's stone", |state, to| state.owner(to) == Some(0)),
    ("p2's stone", |state, to| state.owner(to) == Some(1)),
    ("the last stone", |state, to| state.moves.last() == Some(&to)),
    ("the first stone", |state, to| state.moves.first() == Some(&to)),
    ("(0, 0) twice", |_, to| to == (0, 0)),
    ("a taken twin that trips the rule", |state, to| {
        let fits = |&symmetry: &usize| {
            common(&state.fits) >> symmetry & 1 == 1
                && twin(symmetry, state.moves[state.turns() - 1], state.size) == to
        };
        state.turns() + 1 == 2 * state.pairs && state.counted.iter().any(fits)
    }),
];

const ALSO_REFUSED: [(&str, Test); 8] = [
    ("column 0", |_, (x, _)| x == 0),
    ("row 0", |_, (_, y)| y == 0),
    ("the last column", |state, (x, _)| x == state.size - 1),
    ("the last row", |state, (_, y)| y == state.size - 1),
    ("the last free cell", |state, _| state.turns() + 1 == state.cells()),
    ("a column past z", |_, (x, _)| x >= 26),
    ("a cell with no free neighbour", |state, to| !beside(to).iter().any(|&it| state.is_free(it))),
    ("a cell whose digits, run together, are a stone's", |state, (x, y)| {
        let digits = |x: i32, y: i32| x * if y < 10 { 10 } else { 100 } + y;
        state.moves.iter().any(|stone| digits(stone.0, stone.1) == digits(x, y))
    }),
];

pub fn plant(list: &mut List) {
    let goes_on = |state: &State| state.forfeit_turn.is_none();
    for (name, landing) in LANDINGS {
        list.admit(name, move |state, to| {
            Some(landing(to, state.size)).filter(|&to| goes_on(state) && state.is_free(to))
        });
    }
    for (name, is_allowed) in ALSO_ALLOWED {
        list.admit(&format!("allows {name}"), move |state, to| {
            (goes_on(state) && (state.is_free(to) || is_allowed(state, to))).then_some(to)
        });
    }
    for (name, is_refused) in ALSO_REFUSED {
        list.admit(&format!("refuses {name}"), move |state, to| {
            (goes_on(state) && state.is_free(to) && !is_refused(state, to)).then_some(to)
        });
    }
    list.admit("play goes on after a forfeit", |state, to| state.is_free(to).then_some(to));
}
