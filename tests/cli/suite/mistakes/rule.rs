//! Mistakes in how the pairs add up to a forfeit.

use super::List;
use crate::reference::{Point, twin};
use crate::suite::engine::{Fits, State, common};

/// Judges the sets of symmetries of a whole opening.
type Verdict = fn(&[Fits]) -> bool;

const VERDICTS: [(&str, Verdict); 16] = [
    ("there is no mirror rule", |_| false),
    ("each pair may fit its own symmetry", |fits| !fits.contains(&0)),
    ("any one pair is enough", |fits| fits.iter().any(|&it| it != 0)),
    ("the first pair is not checked", |fits| common(&fits[1..]) != 0),
    ("the last pair is not checked", |fits| common(&fits[..fits.len() - 1]) != 0),
    ("only the first and last pairs are checked", |fits| fits[0] & last(fits) != 0),
    ("only the last pair is checked", |fits| last(fits) != 0),
    ("each pair is held against the one before", |fits| {
        fits[0] != 0 && fits.windows(2).all(|two| common(two) != 0)
    }),
    ("each pair is held against the first", |fits| fits.iter().all(|it| it & fits[0] != 0)),
    ("each pair is held against the last", |fits| fits.iter().all(|it| it & last(fits) != 0)),
    ("the first pair's first symmetry is locked in", |fits| lowest(fits[0]) & common(fits) != 0),
    ("the first pair's last symmetry is locked in", |fits| highest(fits[0]) & common(fits) != 0),
    ("each pair keeps only its first symmetry", |fits| {
        fits.iter().all(|&it| lowest(it) & lowest(fits[0]) != 0)
    }),
    ("all pairs must fit the same set", |fits| fits.iter().all(|&it| it != 0 && it == fits[0])),
    ("exactly one symmetry must fit", |fits| common(fits).count_ones() == 1),
    ("an empty set of symmetries starts afresh", |fits| {
        fits.iter().fold(0, |all, &one| if all == 0 { one } else { all & one }) != 0
    }),
];

fn last(fits: &[Fits]) -> Fits {
    fits[fits.len() - 1]
}

fn lowest(fits: Fits) -> Fits {
    fits & fits.wrapping_neg()
}

fn highest(fits: Fits) -> Fits {
    lowest(fits.reverse_bits()).reverse_bits()
}

fn is_mirrored(state: &State, symmetry: usize, moves: &[Point]) -> bool {
    moves.chunks_exact(2).all(|pair| twin(symmetry, pair[0], state.size) == pair[1])
}

/// Whether the last moves are enough pairs under one symmetry, whoever began them.
fn ends_in_a_run(state: &State) -> bool {
    let Some(start) = state.turns().checked_sub(2 * state.pairs) else { return false };
    state.counted.iter().any(|&symmetry| is_mirrored(state, symmetry, &state.moves[start..]))
}

fn is_position_mirrored(state: &State) -> bool {
    state.counted.iter().any(|&symmetry| {
        state.stones(0).all(|stone| state.owner(twin(symmetry, stone, state.size)) == Some(1))
    })
}

pub fn plant(list: &mut List) {
    for (name, verdict) in VERDICTS {
        list.trips(name, move |state| state.is_deciding() && verdict(&state.fits));
    }
    for (name, late) in [("a pair", -2), ("a turn", -1), ("a turn", 1), ("a pair", 2)] {
        let when = if late > 0 { "late" } else { "early" };
        list.trips(&format!("the rule trips {name} {when}"), move |state| {
            (2 * state.pairs).checked_add_signed(late) == Some(state.turns())
                && common(&state.fits) != 0
        });
    }
    list.trips("turns are counted for pairs", |state| {
        state.turns() == state.pairs && common(&state.fits) != 0
    });
    list.trips("a run by p2 trips it anywhere", |state| {
        state.turns() % 2 == 0 && ends_in_a_run(state)
    });
    list.trips("a run by either player trips it anywhere", ends_in_a_run);
    list.trips("p1 forfeits for copying from turn 3", |state| {
        state.turns() <= 2 * state.pairs + 1 && ends_in_a_run(state)
    });
    list.trips("the run may start one pair late", |state| {
        state.turns() % 2 == 0 && state.fits.len() <= state.pairs + 1 && ends_in_a_run(state)
    });
    list.trips("the check is repeated for each block of pairs", |state| {
        state.turns() % (2 * state.pairs) == 0 && ends_in_a_run(state)
    });
    list.trips("the run may start at the first mirrored pair", |state| {
        let start = state.fits.iter().position(|&fits| fits != 0);
        start.is_some_and(|it| state.turns() == 2 * (it + state.pairs)) && ends_in_a_run(state)
    });
    list.trips("mirrored pairs are totalled", |state| {
        let total = |it: usize| state.fits.iter().filter(|&fits| fits >> it & 1 == 1).count();
        (0..7).any(|symmetry| total(symmetry) == state.pairs)
    });
    list.trips("a pair whose lead is its own twin is passed over", |state| {
        state.counted.iter().any(|&symmetry| {
            let pairs = state.moves.chunks_exact(2);
            let pairs = pairs.filter(|pair| twin(symmetry, pair[0], state.size) != pair[0]);
            let moves: Vec<Point> = pairs.flatten().copied().collect();
            moves.len() == 2 * state.pairs && is_mirrored(state, symmetry, &moves)
        })
    });
    list.trips("the position is checked, and not the moves", |state| {
        state.is_deciding() && is_position_mirrored(state)
    });
    list.trips("a mirrored position trips it later too", |state| {
        let is_later = state.fits.len() > state.pairs && state.turns() % 2 == 0;
        if is_later {
            is_position_mirrored(state)
        } else {
            state.is_deciding() && ends_in_a_run(state)
        }
    });
    for (dx, dy) in [(1, 0), (0, 1), (1, 1)] {
        list.trips(&format!("a shift by ({dx}, {dy}) counts as a symmetry"), move |state| {
            let is_shifted = |pair: &[Point]| (pair[0].0 + dx, pair[0].1 + dy) == pair[1];
            state.is_deciding() && (ends_in_a_run(state) || state.moves.chunks(2).all(is_shifted))
        });
    }
}
