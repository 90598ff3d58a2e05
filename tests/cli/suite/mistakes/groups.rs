//! Mistakes in finding groups.

use std::collections::HashMap;

use super::List;
use crate::reference::Point;
use crate::suite::engine::{State, beside, flood};

/// Given a stone and the size.
type Extra = fn(Point, i32) -> Vec<Point>;

const EXTRA_NEIGHBOURS: [(&str, Extra); 9] = [
    ("diagonals", |(x, y), _| vec![(x + 1, y + 1), (x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1)]),
    ("falling diagonals", |(x, y), _| vec![(x + 1, y + 1), (x - 1, y - 1)]),
    ("rising diagonals", |(x, y), _| vec![(x + 1, y - 1), (x - 1, y + 1)]),
    ("a row's ends", |(x, y), size| vec![(x + size - 1, y), (x - size + 1, y)]),
    ("a column's ends", |(x, y), size| vec![(x, y + size - 1), (x, y - size + 1)]),
    ("column -1 and the last", |(x, y), size| vec![(x + size - 1, y)]),
    ("row -1 and the last", |(x, y), size| vec![(x, y + size - 1)]),
    ("a row's end and the next row", |(x, y), size| {
        vec![(x - size + 1, y + 1), (x + size - 1, y - 1)]
    }),
    ("a column's end and the next column", |(x, y), size| {
        vec![(x + 1, y - size + 1), (x - 1, y + size - 1)]
    }),
];

/// Whether a step from one stone to the next is lost, given the size.
type Lost = fn(Point, Point, i32) -> bool;

const LOST_STEPS: [(&str, Lost); 13] = [
    ("right", |from, to, _| to.0 > from.0),
    ("left", |from, to, _| to.0 < from.0),
    ("down", |from, to, _| to.1 > from.1),
    ("up", |from, to, _| to.1 < from.1),
    ("along a row", |from, to, _| to.1 == from.1),
    ("along a column", |from, to, _| to.0 == from.0),
    ("into column 0", |_, to, _| to.0 == 0),
    ("into row 0", |_, to, _| to.1 == 0),
    ("into the last column", |_, to, size| to.0 == size - 1),
    ("into the last row", |_, to, size| to.1 == size - 1),
    ("into (0, 0)", |_, to, _| to == (0, 0)),
    ("past bit 64 of a bitboard", |_, to, size| to.1 * size + to.0 >= 64),
    ("past bit 32 of a row", |_, to, _| to.0 >= 32),
];

fn sizes(state: &State, side: usize) -> Vec<usize> {
    flood(state, side, |point, _| beside(point))
}

/// Keeps the groups up to date stone by stone. `choose` says which of those touched are merged, and a
/// group that it names twice is added twice.
fn merged(stones: impl Iterator<Item = Point>, choose: fn(Vec<usize>) -> Vec<usize>) -> Vec<usize> {
    let mut labels: HashMap<Point, usize> = HashMap::new();
    let mut sizes: Vec<usize> = Vec::new();
    for stone in stones {
        let touched =
            choose(beside(stone).iter().filter_map(|it| labels.get(it)).copied().collect());
        for label in labels.values_mut().filter(|label| touched.contains(label)) {
            *label = sizes.len();
        }
        labels.insert(stone, sizes.len());
        sizes.push(touched.iter().fold(1, |size, &label| size.saturating_add(sizes[label])));
        for label in touched {
            sizes[label] = 0;
        }
    }
    sizes.retain(|&size| size > 0);
    sizes
}

fn distinct(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

pub fn plant(list: &mut List) {
    for (name, extra) in EXTRA_NEIGHBOURS {
        list.neighbours(&format!("{name} join"), move |point, size| {
            [beside(point), extra(point, size)].concat()
        });
    }
    for (name, is_lost) in LOST_STEPS {
        list.neighbours(&format!("no step goes {name}"), move |from, size| {
            beside(from).into_iter().filter(|&to| !is_lost(from, to, size)).collect()
        });
    }
    let merges: [(&str, fn(_) -> _); 4] = [
        ("a stone joins only one group", |it| distinct(it).into_iter().take(1).collect()),
        ("a stone merges two groups at most", |it| distinct(it).into_iter().take(2).collect()),
        ("a stone merges three groups at most", |it| distinct(it).into_iter().take(3).collect()),
        ("a group that is touched twice is added twice", |touched| touched),
    ];
    for (name, choose) in merges {
        list.groups(name, move |state, side| merged(state.stones(side), choose));
    }
    list.groups("a scan by rows never merges two labels", |state, side| {
        let mut stones: Vec<Point> = state.stones(side).collect();
        stones.sort_by_key(|&stone| state.index(stone));
        merged(stones.into_iter(), |touched| touched.into_iter().take(1).collect())
    });
    list.groups("the last stone is not scored", |state, side| {
        merged(state.stones(side).filter(|it| Some(it) != state.moves.last()), distinct)
    });
    list.groups("the stone that forfeits is not scored", |state, side| {
        let lost = state.forfeit_turn.map(|turn| state.moves[turn - 1]);
        let Some(lost) = lost else { return sizes(state, side) };
        merged(state.stones(side).filter(|&it| it != lost), distinct)
    });
    list.groups("equal sizes count once", |state, side| distinct(sizes(state, side)));
    list.groups("single stones are no groups", |state, side| {
        sizes(state, side).into_iter().filter(|&size| size > 1).collect()
    });
    list.groups("a group's size is a byte", |state, side| {
        sizes(state, side).into_iter().map(|size| size % 256).collect()
    });
    list.groups("a flood stops at 1,000 stones", |state, side| {
        sizes(state, side).into_iter().map(|size| size.min(1000)).collect()
    });
    list.groups("there is room for 255 groups", |state, side| {
        sizes(state, side).into_iter().take(255).collect()
    });
    list.groups("the players' groups change places", |state, side| sizes(state, 1 - side));
}
