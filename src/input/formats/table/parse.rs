//! Parses one game: a single row, or the gathered rows of its moves.

use super::Layout;
use super::cells::Cells;
use super::layout::reads_as_moves;
use crate::input::fields::{Draft, MoveList, MoveParts, Value};
use crate::input::fields::{Field, Role};
use crate::input::{Options, text};
use crate::record::{Record, quoted};

#[inline]
pub fn parse<'a>(rows: &'a str, layout: &Layout, options: &Options) -> Record<'a> {
    let mut draft = Draft::new(options);
    let read = if layout.per_move {
        read_moves(rows, layout, &mut draft, options)
    } else {
        read_row(rows, layout, |role, value| draft.set(role, value))
            .and_then(|_| check_spill(rows, layout, options))
    };
    if let Err(cause) = read {
        draft.overrule(cause);
    }
    draft.finish()
}

#[inline]
fn check_spill(row: &str, layout: &Layout, options: &Options) -> Result<(), String> {
    let next_cell = || Cells::new(row.as_bytes(), layout.separator).nth(layout.needed);
    if layout.may_spill
        && next_cell().is_some_and(|cell| reads_as_moves(&cell.text(row), 1, options))
    {
        return Err(
            "the moves go on in a column with no name; put all of a game's moves in one cell"
                .to_owned(),
        );
    }
    Ok(())
}

/// Hands over the cells of the first row, and returns the rows after it.
#[inline]
fn read_row<'a>(
    rows: &'a str,
    layout: &Layout,
    mut take: impl FnMut(Role, Value<'a>),
) -> Result<&'a str, String> {
    let mut cells = Cells::new(rows.as_bytes(), layout.separator);
    let (mut count, mut overflows) = (0, false);
    for cell in cells.by_ref() {
        match layout.roles.get(count) {
            Some(&role) => take(role, Value::Text(cell.text(rows))),
            None => overflows |= !cell.span.is_empty(),
        }
        count += 1;
    }
    let (columns, rest) = (layout.roles.len(), rows.get(cells.at + 1..));
    let counts = || {
        format!(
            "the row has {count} cell{} and the header {columns}",
            if count == 1 { "" } else { "s" }
        )
    };
    let lacks_fields = || {
        layout
            .roles
            .iter()
            .skip(count)
            .flat_map(|role| role.fields())
            .any(|it| layout.per_move || !it.is_of_a_move())
    };
    match () {
        () if cells.bad_quote.is_some() => Err("a quote is never closed".to_owned()),
        () if overflows => {
            Err(format!("{}; put quotes round a cell that holds the separator", counts()))
        }
        () if count < layout.needed => Err(counts()),
        () if rest.is_none() && lacks_fields() => Err(format!(
            "{}; the file seems to be cut off, and if it is not, end it with a line break",
            counts()
        )),
        () => Ok(rest.unwrap_or_default()),
    }
}

#[derive(Default)]
struct MoveRow<'a> {
    turn: Option<Value<'a>>,
    parts: MoveParts<'a>,
    scores: Vec<(Role, Value<'a>)>,
}

fn read_moves<'a>(
    mut rest: &'a str,
    layout: &Layout,
    draft: &mut Draft<'a, '_>,
    options: &Options,
) -> Result<(), String> {
    const SCORES: [Field; 3] = [Field::Scores, Field::P1Score, Field::P2Score];
    /// More than a full board of the largest size, so the game is invalid whatever follows.
    const MAX_ROWS: usize = 20_000;
    let mut rows = Vec::new();
    while !rest.is_empty() {
        if rows.len() == MAX_ROWS {
            return Err(
                "more rows share this event, round and id than any board has cells".to_owned()
            );
        }
        let mut row = MoveRow::default();
        rest = read_row(rest, layout, |role, value| {
            row.parts.set(role, &value);
            if role.is(Field::Turn) && !value.as_str().is_empty() {
                row.turn = Some(value.clone());
            }
            if !SCORES.iter().any(|&field| role.is(field)) {
                draft.set(role, value);
            } else if !value.as_str().is_empty() {
                row.scores.push((role, value));
            }
        })?;
        rows.push(row);
    }
    let mut numbered = number(rows, layout)?;
    numbered.sort_by_key(|&(turn, _)| turn);
    // Scores may be running ones, so those of the last row that has any are the record's.
    let last_scored =
        numbered.iter().rev().map(|(_, row)| &row.scores).find(|scores| !scores.is_empty());
    last_scored.into_iter().flatten().for_each(|(role, value)| draft.set(*role, value.clone()));
    while numbered.pop_if(|(_, row)| row.parts.is_empty()).is_some() {}
    draft.set_moves(in_order(&numbered, options));
    Ok(())
}

/// Gives each row its turn: by the turn column, else by its place. A row with neither a turn nor a
/// move only says something about the game, and goes last.
fn number<'a>(rows: Vec<MoveRow<'a>>, layout: &Layout) -> Result<Vec<(u64, MoveRow<'a>)>, String> {
    let has_turns = layout.has(Field::Turn);
    let turn = |row: &MoveRow, place: u64| match row.turn.as_ref().map(Value::as_str) {
        None if !has_turns => Ok(place),
        None | Some("0") if row.parts.is_empty() => Ok(u64::MAX),
        None => Err("a move has no turn number".to_owned()),
        Some(written) => (text::small_number(written).map(u64::from))
            .ok_or_else(|| format!("the turn {} is not a whole number", quoted(written))),
    };
    rows.into_iter().zip(1..).map(|(row, place)| Ok((turn(&row, place)?, row))).collect()
}

fn in_order(rows: &[(u64, MoveRow)], options: &Options) -> MoveList {
    let mut list = MoveList::default();
    let first = rows.first().map_or(1, |&(turn, _)| turn.min(1));
    for (place, ((turn, row), due)) in rows.iter().zip(first..).enumerate() {
        if *turn != due {
            list.fail(&format!("the turn column has a gap: no row has {due}"));
        } else if rows.get(place + 1).is_some_and(|(next, _)| next == turn) {
            list.fail(&format!("the turn column has a repeat: more than one row has {due}"));
        }
        if list.fault.is_some() {
            break;
        }
        row.parts.push_to(&mut list, options);
    }
    list
}
