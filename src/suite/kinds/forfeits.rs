//! Openings that trip the rule.

use crate::mirror::{Cell, Symmetries, Symmetry};
use crate::suite::answer::Answer;
use crate::suite::chapter::Chapter;

pub fn each_symmetry(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    for symmetry in Symmetry::ALL {
        let counts = chapter.counted.contains(symmetry);
        let (name, verdict) = if counts {
            ("forfeit", "so p2 forfeits")
        } else {
            ("uncounted", "which is not counted")
        };
        chapter.add(
            &format!("{name}-{symmetry}"),
            &format!("Every pair fits {symmetry}, {verdict}."),
            |answer| answer.is_forfeit() == counts,
            |draft| {
                draft.mirror(symmetry, pairs)?;
                (draft.fitting() == symmetry.into()).then_some(())
            },
        );
    }
}

/// How far a lead is from a region, given the size and `p1`'s stone before it. The second number
/// chooses among equals, so that each edge starts in a corner of its own.
type Distance = fn(Cell, u8, Option<Cell>) -> [u8; 2];

const REGIONS: [(&str, &str, Distance); 6] = [
    ("top", "along the top edge", |lead, _, _| [lead.y, lead.x]),
    ("right", "along the right edge", |lead, size, _| [size - lead.x, lead.y]),
    ("bottom", "along the bottom edge", |lead, size, _| [size - lead.y, size - lead.x]),
    ("left", "along the left edge", |lead, size, _| [lead.x, size - lead.y]),
    ("centre", "close to the centre", |lead, size, _| {
        [size - to_edge(lead.x, size) - to_edge(lead.y, size), 0]
    }),
    ("joined", "side by side, and the last stone still scores", |lead, _, last| {
        [last.map_or(0, |last| lead.x.abs_diff(last.x) + lead.y.abs_diff(last.y)), 0]
    }),
];

fn to_edge(coordinate: u8, size: u8) -> u8 {
    coordinate.min(size - 1 - coordinate)
}

pub fn in_each_region(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    for symmetry in chapter.counted.iter() {
        // A lone pair that fits a second symmetry would trip the rule without this one.
        let is_masked = |lead: Cell| {
            let fits = symmetry.twin(lead, size).map(|twin| Symmetries::fitting(lead, twin, size));
            pairs == 1 && fits != Some(symmetry.into())
        };
        for (name, place, distance) in REGIONS {
            chapter.add(
                &format!("forfeit-{symmetry}-{name}"),
                &format!("p2 forfeits under {symmetry} as p1 plays {place}."),
                Answer::is_forfeit,
                |draft| {
                    let placed = pairs.min(3);
                    draft.mirror(symmetry, pairs - placed)?;
                    (0..placed).try_for_each(|_| {
                        let last = draft.played(draft.moves.len().saturating_sub(1));
                        let cost = |lead| {
                            if is_masked(lead) { [u8::MAX; 2] } else { distance(lead, size, last) }
                        };
                        draft.mirror_cheapest(symmetry, cost)
                    })
                },
            );
        }
    }
}

pub fn from_the_origin(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    let counted = chapter.counted;
    let origin = Cell::new(0, 0);
    chapter.add(
        "forfeit-from-origin",
        "p2 forfeits after p1 opens on (0, 0), which is a move like any other.",
        Answer::is_forfeit,
        |draft| {
            let symmetry = draft.dice.choose(counted)?;
            draft.place(origin)?;
            draft.place(symmetry.twin(origin, size)?)?;
            draft.mirror(symmetry, pairs - 1)
        },
    );
}

/// A lead on an axis has the same twin under two symmetries.
pub fn several_symmetries(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    for symmetry in chapter.counted.iter() {
        for other in Symmetry::ALL.into_iter().filter(|&other| other != symmetry) {
            let fits_other = |fits: Symmetries| fits.contains(other);
            chapter.add(
                &format!("forfeit-{symmetry}-partly-{other}"),
                &format!(
                    "Every pair fits {symmetry}, so p2 forfeits, though the first also fits {other}."
                ),
                Answer::is_forfeit,
                |draft| {
                    draft.mirror_if(symmetry, fits_other)?;
                    draft.mirror(symmetry, pairs - 1)?;
                    (!draft.fitting().contains(other)).then_some(())
                },
            );
            if symmetry < other || !chapter.counted.contains(other) {
                chapter.add(
                    &format!("forfeit-{symmetry}-and-{other}"),
                    &format!("Every pair fits both {symmetry} and {other}, so p2 forfeits."),
                    Answer::is_forfeit,
                    |draft| (0..pairs).try_for_each(|_| draft.mirror_if(symmetry, fits_other)),
                );
            }
        }
        chapter.add(
            &format!("forfeit-{symmetry}-ends-on-axis"),
            &format!("Every pair fits {symmetry}, so p2 forfeits, though the last fits more."),
            Answer::is_forfeit,
            |draft| {
                draft.mirror(symmetry, pairs - 1)?;
                draft.mirror_if(symmetry, |fits| fits != symmetry.into())?;
                (draft.fitting() == symmetry.into()).then_some(())
            },
        );
    }
}
