//! What makes two records the same game: the rule set, the size, the players, the start and the moves.

use xxhash_rust::xxh3::xxh3_64;

use crate::mirror::{Cell, Player};
use crate::problem::Finding;
use crate::record::names::Matching;
use crate::record::{GoAction, Moves, Record};
use crate::verdict::Verdict;

/// Shorter games are often alike by chance.
pub const MIN_DISTINCTIVE_TURNS: usize = 6;

/// Hashes of what duplicates share. Ids, labels, notation and the way that the board lies do not change them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    /// The rule set and the players, in their order and in the other.
    pub players: u64,
    pub swapped_players: u64,
    /// The size, the start and the moves.
    pub moves: u64,
    pub is_short: bool,
}

/// `bytes` is scratch. A record too damaged to show a move or a result has none.
#[inline]
pub fn identity(verdict: &Verdict, names: Matching, bytes: &mut Vec<u8>) -> Option<Identity> {
    let ruleset = xxh3_64(verdict.replay.ruleset.name.as_bytes());
    let [p1, p2] = Player::BOTH.map(|side| {
        bytes.clear();
        names.write_key(verdict.labels.player(side).unwrap_or_default(), bytes);
        xxh3_64(bytes)
    });
    bytes.clear();
    bytes.push(verdict.replay.size.unwrap_or(0));
    let (moves, turns) = match verdict.findings.contains(Finding::Invalid) {
        true => as_written(verdict, bytes)?,
        false => (
            as_played(verdict, bytes).unwrap_or_else(|| xxh3_64(bytes)),
            verdict.replay.mirror.turns as usize,
        ),
    };
    let pairing = |first: u64, second: u64| ruleset ^ first ^ second.rotate_left(21);
    Some(Identity {
        players: pairing(p1, p2),
        swapped_players: pairing(p2, p1),
        moves,
        is_short: turns < MIN_DISTINCTIVE_TURNS,
    })
}

/// A hash of the moves that were read, legal or not, and of what stopped the reader; and the number of those moves.
#[cold]
fn as_written(verdict: &Verdict, bytes: &mut Vec<u8>) -> Option<(u64, usize)> {
    let Record { moves, problems, .. } = verdict.record;
    let (written, turns) = match moves {
        Moves::Jelmata(moves) => (format!("{:?}", moves.points), moves.points.len()),
        Moves::Chess(moves) => (format!("{moves:?}"), moves.moves.len()),
        Moves::Go(moves) => (format!("{:?}", moves.actions), moves.actions.len()),
    };
    if turns == 0 && !verdict.claims.has_result() {
        return None;
    }
    let bad_move = problems.fault().filter(|fault| fault.at.turn.is_some());
    bytes.extend(format!("{written}{:?}", bad_move.map(|fault| &fault.cause)).bytes());
    Some((xxh3_64(bytes), turns))
}

#[inline]
fn as_played(verdict: &Verdict, bytes: &mut Vec<u8>) -> Option<u64> {
    let replay = &verdict.replay;
    let size = replay.size?;
    match &verdict.record.moves {
        Moves::Chess(_) => {
            bytes.extend_from_slice(&replay.digest.to_le_bytes());
            Some(xxh3_64(bytes))
        }
        Moves::Jelmata(moves) => {
            let cells = moves.points.iter().map(|&point| moves.spelling.cell(point, size));
            let view = lowest_views(cells.clone(), size).next()?;
            write_codes(cells.map(|cell| view.of(cell)), bytes);
            Some(xxh3_64(bytes))
        }
        Moves::Go(moves) => {
            let stones = moves.actions.iter().filter_map(|action| match *action {
                GoAction::Turn(_, cell) => cell,
                GoAction::Setup(..) => None,
            });
            let heading = bytes.len();
            let hash = |view| {
                bytes.truncate(heading);
                write_go(&moves.actions, view, bytes);
                xxh3_64(bytes)
            };
            lowest_views(stones, size).map(hash).min()
        }
    }
}

/// A cell's code is its column times this, plus its row. The bits above say what happens there.
const COLUMN: i16 = 64;
const CELLS: i16 = COLUMN * COLUMN;

/// One of the eight ways in which a board can lie, as the codes that it gives the cells.
#[derive(Clone, Copy)]
struct View {
    corner: i16,
    per_x: i16,
    per_y: i16,
}

impl View {
    #[inline]
    fn all(size: u8) -> [View; 8] {
        const STEPS: [(i16, i16); 8] = [
            (COLUMN, 1),
            (COLUMN, -1),
            (-COLUMN, 1),
            (-COLUMN, -1),
            (1, COLUMN),
            (1, -COLUMN),
            (-1, COLUMN),
            (-1, -COLUMN),
        ];
        STEPS.map(|(per_x, per_y)| View {
            corner: (1 - i16::from(size)) * (per_x.min(0) + per_y.min(0)),
            per_x,
            per_y,
        })
    }

    #[inline]
    fn of(self, cell: Cell) -> i16 {
        self.corner + self.per_x * i16::from(cell.x) + self.per_y * i16::from(cell.y)
    }
}

/// The views in which these cells sort first. There are several only if all lie on one axis.
#[inline]
fn lowest_views(cells: impl Iterator<Item = Cell>, size: u8) -> impl Iterator<Item = View> {
    let (views, mut left) = (View::all(size), u8::MAX);
    for cell in cells {
        let code =
            |place: usize| if left >> place & 1 == 1 { views[place].of(cell) } else { i16::MAX };
        let codes: [i16; 8] = std::array::from_fn(code);
        let lowest = codes.into_iter().fold(i16::MAX, i16::min);
        left = codes.iter().rev().fold(0, |bits, &code| bits << 1 | u8::from(code == lowest));
        if left.is_power_of_two() {
            break;
        }
    }
    (0..views.len()).filter(move |place| left >> place & 1 == 1).map(move |place| views[place])
}

#[inline]
fn write_codes(codes: impl ExactSizeIterator<Item = i16>, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.resize(start + 2 * codes.len(), 0);
    for (pair, code) in bytes[start..].as_chunks_mut().0.iter_mut().zip(codes) {
        *pair = code.to_le_bytes();
    }
}

/// What is set up after the last turn is left out.
fn write_go(mut actions: &[GoAction], view: View, bytes: &mut Vec<u8>) {
    let is_a_turn = |action: &GoAction| matches!(action, GoAction::Turn(..));
    let (mut marks, mut has_begun) = (Vec::new(), false);
    while let Some(first_turn) = actions.iter().position(is_a_turn) {
        let (setup, rest) = actions.split_at(first_turn);
        let turns;
        (turns, actions) = rest.split_at(rest.iter().take_while(|it| is_a_turn(it)).count());
        if !setup.is_empty() {
            write_setup(setup, view, has_begun, &mut marks, bytes);
        }
        let code = |action: &GoAction| match *action {
            GoAction::Turn(mover, Some(cell)) => CELLS * mover as i16 + view.of(cell),
            GoAction::Turn(mover, None) => -1 - mover as i16,
            GoAction::Setup(..) => 0,
        };
        write_codes(turns.iter().map(code), bytes);
        has_begun = true;
    }
}

/// Writes setup stones as the position that they make, whatever their order in the record. `marks` is
/// scratch: by its code, what each cell is set to, or 0.
fn write_setup(
    setup: &[GoAction],
    view: View,
    has_begun: bool,
    marks: &mut Vec<i16>,
    bytes: &mut Vec<u8>,
) {
    const CLEARED: i16 = 4;
    marks.resize(CELLS as usize, 0);
    let mut marked = Vec::new();
    for &action in setup {
        let GoAction::Setup(owner, corner, opposite) = action else { continue };
        for code in corner.rectangle(opposite).map(|cell| view.of(cell)) {
            if let Some(mark) = marks.get_mut(code as usize)
                && std::mem::replace(mark, owner.map_or(CLEARED, |owner| 2 + owner as i16)) == 0
            {
                marked.push(code);
            }
        }
    }
    marked.sort_unstable();
    for code in marked {
        let mark = std::mem::take(&mut marks[code as usize]);
        if has_begun || mark != CLEARED {
            bytes.extend_from_slice(&(CELLS * mark + code).to_le_bytes());
        }
    }
}
