//! `.xlsx` and `.xlsm`, cell by cell. calamine's ranges would hold the whole rectangle round the cells.

use std::io;

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError};

use super::table::{EachSheet, NO_VALUE};
use super::values;
use crate::input::source::seekable::Seekable;
use crate::problem::Cause;

pub fn open(file: Seekable) -> io::Result<Xlsx<Seekable>> {
    let workbook = Xlsx::new(file).map_err(io_error)?;
    super::limits::refuse_repeated_names(workbook.sheet_names()).map(|()| workbook)
}

pub fn read(
    workbook: &mut Xlsx<Seekable>,
    with_merged_cells: bool,
    each: EachSheet,
) -> io::Result<()> {
    for sheet in
        workbook.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        each(&sheet.name, &mut |table| {
            if with_merged_cells {
                let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(io_error)?;
                merged.into_iter().for_each(|cells| table.merge(cells.start, cells.end.0));
            }
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(io_error)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(io_error)? {
                match cell.value {
                    DataRef::Empty if cell.formula.is_some() => table.put(cell.pos, NO_VALUE)?,
                    value => table.put(cell.pos, &values::text(&value))?,
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn io_error(error: XlsxError) -> io::Error {
    match error {
        XlsxError::Password => Cause::Password.into(),
        other => io::Error::other(other),
    }
}
