//! `.xls`, which calamine holds whole.

use std::io;

use calamine::{Data, DataRef, Reader, Xls, XlsError, XlsOptions, Xlsx, XlsxError};

use super::table::EachSheet;
use super::values;
use crate::input::source::seekable::Seekable;
use crate::limits::{MAX_UNPACKED_BYTES, MAX_XLS_CELLS};
use crate::problem::Cause;

pub fn open(file: Seekable) -> io::Result<Xls<Seekable>> {
    if file.len > MAX_UNPACKED_BYTES {
        return Err(Cause::WorkbookTooLarge.into());
    }
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    let workbook = Xls::new_with_options(file.clone(), options).map_err(|error| match error {
        XlsError::Password => Cause::Password.into(),
        XlsError::CellLimitExceeded { .. } => Cause::XlsTooWide.into(),
        // A protected .xlsx is stored in the same kind of file.
        _ if matches!(Xlsx::new(file), Err(XlsxError::Password)) => Cause::Password.into(),
        other => io::Error::other(other),
    })?;
    super::limits::refuse_repeated_names(workbook.sheet_names()).map(|()| workbook)
}

pub fn read(workbook: &mut Xls<Seekable>, each: EachSheet) -> io::Result<()> {
    for name in workbook.sheet_names() {
        each(&name, &mut |table| {
            let merged = workbook.merge_cells_by_sheet_name(&name).map_err(io::Error::other)?;
            merged.into_iter().for_each(|cells| table.merge(cells.start, cells.end.0));
            let range = workbook.worksheet_range(&name).map_err(io::Error::other)?;
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().try_for_each(|(row, column, value)| {
                table.put((top + row as u32, left + column as u32), &values::text(&borrowed(value)))
            })
        })?;
    }
    Ok(())
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Empty => DataRef::Empty,
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::Int(whole) => DataRef::Int(*whole),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(holds) => DataRef::Bool(*holds),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::Error(error) => DataRef::Error(error.clone()),
    }
}
