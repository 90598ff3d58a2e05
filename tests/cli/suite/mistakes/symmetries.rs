//! Mistakes in whether one pair fits a symmetry.

use super::List;
use crate::reference::{NAMES, Point, twin};

/// Given the lead, its true twin, the reply and the size.
type Fault = fn(Point, Point, Point, i32) -> bool;

const FAULTS: [(&str, Fault); 16] = [
    ("is missing", |_, _, _, _| false),
    ("compares only x", |_, twin, reply, _| twin.0 == reply.0),
    ("compares only y", |_, twin, reply, _| twin.1 == reply.1),
    ("takes either coordinate", |_, twin, reply, _| twin.0 == reply.0 || twin.1 == reply.1),
    ("is off by one in x", |_, (x, y), reply, _| (x + 1, y) == reply),
    ("is off by one in y", |_, (x, y), reply, _| (x, y + 1) == reply),
    ("swaps x and y", |_, (x, y), reply, _| (y, x) == reply),
    ("allows a cell's slack", |_, (x, y), reply, _| (x - reply.0).abs() + (y - reply.1).abs() < 2),
    ("skips column 0", |lead, twin, reply, _| twin == reply && lead.0 > 0),
    ("skips row 0", |lead, twin, reply, _| twin == reply && lead.1 > 0),
    ("skips the last column", |lead, twin, reply, size| twin == reply && lead.0 < size - 1),
    ("skips the last row", |lead, twin, reply, size| twin == reply && lead.1 < size - 1),
    ("works only forwards", |lead, twin, reply, _| twin == reply && lead < reply),
    ("works only backwards", |lead, twin, reply, _| twin == reply && lead > reply),
    ("works only on odd sizes, so fails on even boards", |_, twin, reply, size| {
        twin == reply && size % 2 == 1
    }),
    ("works only on even sizes, so fails on odd boards", |_, twin, reply, size| {
        twin == reply && size % 2 == 0
    }),
];

pub fn plant(list: &mut List) {
    for (faulty, name) in NAMES.into_iter().enumerate() {
        for (words, fault) in FAULTS {
            list.fit(&format!("{name} {words}"), move |state, symmetry, lead, reply| {
                let twin = twin(symmetry, lead, state.size);
                if symmetry == faulty {
                    fault(lead, twin, reply, state.size)
                } else {
                    twin == reply
                }
            });
        }
        for (other, other_name) in NAMES.into_iter().enumerate().filter(|&(it, _)| it != faulty) {
            let words = format!("{name} also takes the twin of {other_name}");
            list.fit(&words, move |state, symmetry, lead, reply| {
                let fits = |it| twin(it, lead, state.size) == reply;
                fits(symmetry) || (symmetry == faulty && fits(other))
            });
        }
    }
    for (faulty, name) in NAMES.into_iter().enumerate() {
        // Only a flip has an axis, and of those only a diagonal has cells on an even board.
        let boards = if name.ends_with("diagonal") { "" } else { " on odd boards" };
        let words = format!("any reply fits a lead that is its own {name} twin{boards}");
        list.fit(&words, move |state, symmetry, lead, reply| {
            let twin = twin(symmetry, lead, state.size);
            twin == reply || (symmetry == faulty && twin == lead)
        });
    }
    list.fit("any reply fits if the twin is taken", |state, symmetry, lead, reply| {
        let twin = twin(symmetry, lead, state.size);
        twin == reply || (twin != lead && !state.is_free(twin))
    });
    list.fit("two cells on the axis fit", |state, symmetry, lead, reply| {
        let twin = |cell| twin(symmetry, cell, state.size);
        twin(lead) == reply || (twin(lead) == lead && twin(reply) == reply)
    });
    list.fit("a pair fits in either order", |state, symmetry, lead, reply| {
        twin(symmetry, lead, state.size) == reply || twin(symmetry, reply, state.size) == lead
    });
    list.fit("a lead on a diagonal fits nothing", |state, symmetry, (x, y), reply| {
        twin(symmetry, (x, y), state.size) == reply && x != y && x + y != state.size - 1
    });
    list.fit("a lead on a middle line fits nothing on odd boards", |state, it, (x, y), reply| {
        twin(it, (x, y), state.size) == reply && ![x, y].iter().any(|at| 2 * at == state.size - 1)
    });
    list.fit("the cell (0, 0) is taken for no move", |state, symmetry, lead, reply| {
        twin(symmetry, lead, state.size) == reply && lead != (0, 0)
    });
    list.fit("twins side by side do not count", |state, symmetry, lead, reply| {
        let distance = (lead.0 - reply.0).abs().max((lead.1 - reply.1).abs());
        twin(symmetry, lead, state.size) == reply && distance > 1
    });
    list.fit("the size is used for size - 1", |state, symmetry, lead, reply| {
        twin(symmetry, lead, state.size + 1) == reply
    });
    list.fit("the centre is rounded on even boards", |state, symmetry, lead, reply| {
        twin(symmetry, lead, state.size | 1) == reply
    });
    for size in [5, 6, 8] {
        list.fit(&format!("the size is always {size}"), move |_, symmetry, lead, reply| {
            twin(symmetry, lead, size) == reply
        });
    }
    list.fit("any cell as far from the centre fits", |state, _, lead, reply| {
        (0..7).any(|symmetry| twin(symmetry, lead, state.size) == reply)
    });
}
