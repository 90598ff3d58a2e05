//! Tables, as text or as sheets: a row per game, a row per move, or a row of facts per game.
//!
//! `csv` makes rows of text, which a sheet has already. `header` finds the row that names the columns, and
//! a `layout` holds what those are. `records` passes over the rows that hold no game, and `parse` reads the others.

mod csv;
mod header;
mod layout;
mod parse;
mod records;

use std::sync::Arc;

use header::Header;
pub use header::SEPARATORS;
use layout::{Holds, reads_as_moves};
use records::{Row, TableRecords};

use super::parts::Plan;
use crate::input::fields::{Field, Options};
use crate::input::source::{HEAD, SheetRows, Window};
use crate::input::text::CELL_GAP;
use crate::problem::{Cause, Passed};

pub fn has_a_header(window: &Window, options: &Options) -> bool {
    csv::head(window, options)
        .is_some_and(|(_, rows, header)| header.settle(&rows, options).is_ok())
}

pub fn is_settled_by_its_first_row(window: &Window, options: &Options) -> bool {
    let whole_lines = window.head().iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0);
    csv::head(&window.on_start(whole_lines), options)
        .is_some_and(|(_, rows, header)| header.rows_that_settle_it(&rows).is_some())
}

pub fn plan(window: Window, options: &Arc<Options>) -> Result<Plan, Cause> {
    let (separator, mut head, header) = csv::head(&window, options).ok_or(Cause::UnknownFormat)?;
    // How much of a live pipe has arrived must not change how it is read.
    if let Some(rows) = header.rows_that_settle_it(&head).filter(|_| window.is_live) {
        head.truncate(rows);
    }
    let (layout, titles) = header.settle(&head, options)?;
    Ok(TableRecords::plan(csv::CsvRows::new(window, separator), layout, titles, options))
}

/// `round` is that of the games that give none. A sheet with no cells has no plan.
pub fn plan_sheet(
    mut rows: SheetRows,
    round: Option<&str>,
    options: &Arc<Options>,
) -> Result<Option<Plan>, Cause> {
    let mut head = Vec::new();
    let mut bytes = 0;
    let mut failure = None;
    while bytes < HEAD && failure.is_none() {
        match rows.next() {
            Some(Ok(row)) => bytes += head.push_mut(row).cells.len() + 1,
            Some(Err(error)) => failure = Some(error),
            None => break,
        }
    }
    let cells: Vec<Row> = head
        .iter()
        .map(|row| Row { line: row.number, cells: row.cells.clone(), damage: None })
        .collect();
    let Some(header) = Header::find(&cells, options) else {
        return failure.map_or(Ok(None), |error| Err(error.into()));
    };
    let may_hold_games = header.layout.has_both_players()
        || header.layout.has_one_move()
        || cells
            .iter()
            .any(|row| layout::cells(&row.text()).any(|cell| reads_as_moves(cell, 2, options)));
    let (mut layout, titles) = match header.settle(&cells, options) {
        Ok(settled) => settled,
        Err(_) if let Some(error) = failure => return Err(error.into()),
        Err(_) if head.first().is_some_and(|row| is_a_reports_header(&row.cells)) => {
            return Err(Cause::EarlierReport);
        }
        Err(why) => {
            return Err(if may_hold_games { why.unread() } else { Passed::OtherSheet.once() });
        }
    };
    if layout.holds != Holds::Games
        && head.first().is_some_and(|row| is_a_reports_header(&row.cells))
    {
        return Err(Cause::EarlierReport);
    }
    if let Holds::Facts(why) = &mut layout.holds {
        *why = why.clone().unread();
    }
    layout.is_of_a_sheet = true;
    layout.round =
        round.filter(|_| !options.schema.ignores(Field::Round)).map(|it| it.trim().to_owned());
    let rows: SheetRows = Box::new(head.into_iter().map(Ok).chain(failure.map(Err)).chain(rows));
    Ok(Some(TableRecords::plan((rows, 1), layout, titles, options)))
}

/// Whether a sheet's first row is that of one of this program's own workbooks.
fn is_a_reports_header(cells: &[u8]) -> bool {
    super::is_report(
        &cells.iter().map(|&byte| if byte == CELL_GAP { b',' } else { byte }).collect::<Vec<u8>>(),
    )
}
