//! What makes two records the same game: the rule set, the size, the players, the start and the moves.

use xxhash_rust::xxh3::xxh3_128;

use crate::mirror::{Cell, Player, Symmetry};
use crate::problem::Finding;
use crate::record::{GoAction, Moves, names};
use crate::verdict::Verdict;

/// Shorter games are often alike by chance.
const MIN_TURNS: u32 = 6;

/// A hash that ids, labels, notation and the way that the board lies do not change. `bytes` is scratch.
pub fn identity(verdict: &Verdict, bytes: &mut Vec<u8>) -> Option<u128> {
    let replay = &verdict.replay;
    let size = replay.size.filter(|_| {
        replay.mirror.turns >= MIN_TURNS && !verdict.findings.contains(Finding::Invalid)
    })?;
    bytes.clear();
    let [p1, p2] =
        Player::BOTH.map(|side| names::composed(verdict.labels.player(side).unwrap_or_default()));
    for text in [replay.ruleset.name, &p1, &p2] {
        bytes.extend_from_slice(text.as_bytes());
        bytes.push(0xff);
    }
    bytes.push(size);
    let heading = bytes.len();
    let mut hash = |write: &dyn Fn(&mut Vec<u8>)| {
        bytes.truncate(heading);
        write(bytes);
        xxh3_128(bytes)
    };
    match &verdict.record.moves {
        Moves::Chess(_) => Some(hash(&|bytes| bytes.extend(replay.digest.to_le_bytes()))),
        Moves::Jelmata(moves) => {
            let cells = moves.points.iter().map(|&point| moves.spelling.cell(point, size));
            let view = lowest_views(cells.clone(), size).next()?;
            Some(hash(&|bytes| bytes.extend(cells.clone().flat_map(|cell| view.of(cell, size)))))
        }
        Moves::Go(moves) => {
            let stones = moves.actions.iter().filter_map(|action| match *action {
                GoAction::Turn(_, cell) => cell,
                GoAction::Setup(..) => None,
            });
            lowest_views(stones, size)
                .map(|view| hash(&|bytes| write_go(&moves.actions, view, size, bytes)))
                .min()
        }
    }
}

/// One of the eight ways in which a board can lie.
#[derive(Clone, Copy)]
struct View(Option<Symmetry>);

impl View {
    #[inline]
    fn of(self, cell: Cell, size: u8) -> [u8; 2] {
        let Cell { x, y } = self.0.and_then(|symmetry| symmetry.twin(cell, size)).unwrap_or(cell);
        [x, y]
    }
}

/// The views in which these cells sort first. There are several only if all lie on one axis.
fn lowest_views(cells: impl Iterator<Item = Cell>, size: u8) -> impl Iterator<Item = View> {
    let views: [View; 8] = std::array::from_fn(|place| View(Symmetry::ALL.get(place).copied()));
    let mut is_left = [true; 8];
    for cell in cells {
        let images: [u16; 8] = std::array::from_fn(|place| {
            if is_left[place] { u16::from_be_bytes(views[place].of(cell, size)) } else { u16::MAX }
        });
        let lowest = images.into_iter().min();
        is_left = images.map(|image| Some(image) == lowest);
        if is_left.into_iter().filter(|&is_left| is_left).count() == 1 {
            break;
        }
    }
    views.into_iter().zip(is_left).filter_map(|(view, is_left)| is_left.then_some(view))
}

/// Setup stones are written as the position that they make, whatever their order in the record.
fn write_go(actions: &[GoAction], view: View, size: u8, bytes: &mut Vec<u8>) {
    // What each cell is set to since the last turn, or 0, and the cells that are set.
    let (mut marks, mut marked, mut has_begun) = ([[0_u8; 64]; 64], Vec::new(), false);
    const CLEARED: u8 = 4;
    for &action in actions {
        match action {
            GoAction::Setup(owner, corner, opposite) => {
                let [corner, opposite] = [corner, opposite]
                    .map(|cell| view.of(cell, size))
                    .map(|[x, y]| Cell::new(x, y));
                for Cell { x, y } in corner.rectangle(opposite) {
                    let mark = &mut marks[usize::from(y) % 64][usize::from(x) % 64];
                    if std::mem::replace(mark, owner.map_or(CLEARED, |owner| 2 + owner as u8)) == 0
                    {
                        marked.push([x, y]);
                    }
                }
            }
            GoAction::Turn(mover, cell) => {
                marked.sort_unstable();
                for [x, y] in marked.drain(..) {
                    let mark = std::mem::take(&mut marks[usize::from(y) % 64][usize::from(x) % 64]);
                    if has_begun || mark != CLEARED {
                        bytes.extend([mark, x, y]);
                    }
                }
                let [x, y] = cell.map_or([u8::MAX; 2], |cell| view.of(cell, size));
                bytes.extend([mover as u8, x, y]);
                has_begun = true;
            }
        }
    }
}
