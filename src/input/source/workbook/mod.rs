//! Workbooks, sheet by sheet and row by row.
//!
//! calamine finds the cells of `.xlsx` and `.xls`, and `ods` those of its format. `values` writes a cell as
//! text, a `grid` makes rows of them, and `limits` refuses a workbook that would unpack to too much.

mod grid;
mod limits;
mod ods;
mod values;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex};

use calamine::{DataRef, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsx, XlsxError};
use grid::Grid;
pub use grid::{NO_VALUE, SheetRow};

use super::guard::guarded;
use super::pipe::produced;
use super::policy::OTHER_WORKBOOK;
use crate::limits::{MAX_UNPACKED_BYTES, MAX_XLS_CELLS};
use crate::order::lock;
use crate::problem::Cause;

const KIND: &str = "workbook";
const BATCHES_AHEAD: usize = 4;

pub type Zip = zip::ZipArchive<BufReader<File>>;
pub type SheetRows = Box<dyn Iterator<Item = io::Result<SheetRow>> + Send>;

pub struct Workbook {
    pub sheets: Vec<String>,
    book: Mutex<Book>,
}

enum Book {
    /// Finding merged cells takes a second reading of a sheet, which most workbooks can be spared.
    Xlsx {
        book: Box<Xlsx<BufReader<File>>>,
        has_merged_cells: bool,
    },
    Xls(Box<Xls<BufReader<File>>>),
    /// With the offset at which each sheet starts.
    Ods(Zip, Vec<u64>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Xlsx,
    Xlsb,
    Ods,
}

impl Workbook {
    /// `None` if the zip is no workbook.
    pub fn format_of(archive: &mut Zip) -> Option<Format> {
        let has = |name| archive.index_for_name(name).is_some();
        if has("xl/workbook.bin") {
            return Some(Format::Xlsb);
        }
        if has("mimetype") && has("META-INF/manifest.xml") {
            return Some(Format::Ods);
        }
        let has_the_usual_part = has("xl/workbook.xml") || has("xl\\workbook.xml");
        let types = io::read_to_string(archive.by_name("[Content_Types].xml").ok()?.take(1 << 20));
        let is_declared = types.is_ok_and(|types| types.contains("spreadsheetml.worksheet"));
        (has_the_usual_part || is_declared).then_some(Format::Xlsx)
    }

    pub fn of_zip(mut archive: Zip, format: Format) -> io::Result<Arc<Workbook>> {
        guarded(KIND, || {
            let inspection = limits::inspect(&mut archive)?;
            match format {
                Format::Xlsb => Err(OTHER_WORKBOOK.into()),
                Format::Ods if inspection.is_encrypted => Err(Cause::Password.into()),
                Format::Ods => {
                    let (sheets, starts) =
                        ods::sheets(archive.by_name("content.xml")?)?.into_iter().unzip();
                    Workbook::new(sheets, Book::Ods(archive, starts))
                }
                Format::Xlsx => {
                    let book = Box::new(Xlsx::new(archive.into_inner()).map_err(io::Error::other)?);
                    let sheets =
                        book.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
                    let sheets = sheets.map(|sheet| sheet.name.clone()).collect();
                    Workbook::new(
                        sheets,
                        Book::Xlsx { book, has_merged_cells: inspection.has_merged_cells },
                    )
                }
            }
        })
    }

    /// An `.xls` workbook, which calamine holds whole.
    pub fn of_compound_file(file: File) -> io::Result<Arc<Workbook>> {
        if file.metadata()?.len() > MAX_UNPACKED_BYTES {
            return Err(Cause::WorkbookTooLarge.into());
        }
        let mut options = XlsOptions::default();
        options.max_cells = MAX_XLS_CELLS;
        guarded(KIND, || match Xls::new_with_options(BufReader::new(file.try_clone()?), options) {
            Ok(book) => Workbook::new(book.sheet_names(), Book::Xls(Box::new(book))),
            Err(XlsError::Password) => Err(Cause::Password.into()),
            Err(XlsError::CellLimitExceeded { .. }) => Err(Cause::XlsTooWide.into()),
            // A protected .xlsx is stored in the same kind of file.
            Err(_) if matches!(Xlsx::new(BufReader::new(file)), Err(XlsxError::Password)) => {
                Err(Cause::Password.into())
            }
            Err(error) => Err(io::Error::other(error)),
        })
    }

    fn new(sheets: Vec<String>, book: Book) -> io::Result<Arc<Workbook>> {
        // calamine finds a sheet by its name, so it would read one of two namesakes twice and the other never.
        if sheets.iter().collect::<HashSet<_>>().len() < sheets.len() {
            return Err(Cause::SheetsShareAName.into());
        }
        Ok(Arc::new(Workbook { sheets, book: Mutex::new(book) }))
    }

    /// The rows of the sheet at this place that have cells. They must be dropped before others are read.
    pub fn rows(self: &Arc<Self>, sheet: usize) -> SheetRows {
        let workbook = self.clone();
        let batches = produced(KIND, BATCHES_AHEAD, move |outlet| {
            let mut grid = Grid::new(outlet);
            let read = workbook.read(sheet, &mut grid);
            grid.finish(read)
        });
        Box::new(batches.into_iter().flat_map(|batch| {
            let (rows, error) =
                batch.map_or_else(|error| (Vec::new(), Some(error)), |rows| (rows, None));
            rows.into_iter().map(Ok).chain(error.map(Err))
        }))
    }

    fn read(&self, sheet: usize, grid: &mut Grid) -> io::Result<()> {
        let name = &self.sheets[sheet];
        match &mut *lock(&self.book) {
            Book::Ods(archive, starts) => {
                ods::read(archive.by_name("content.xml")?, starts[sheet], grid)
            }
            Book::Xlsx { book, has_merged_cells } => {
                if *has_merged_cells {
                    let merged = book.merge_cells_by_sheet_name(name).map_err(io::Error::other)?;
                    merged.into_iter().for_each(|cells| grid.merge(cells.start, cells.end.0));
                }
                // A range would hold the whole rectangle round the cells.
                let mut cells = book.worksheet_cells_reader(name).map_err(io::Error::other)?;
                while let Some(cell) =
                    cells.next_cell_with_formula_metadata().map_err(io::Error::other)?
                {
                    match cell.value {
                        DataRef::Empty if cell.formula.is_some() => grid.put(cell.pos, NO_VALUE)?,
                        value => grid.put(cell.pos, &values::text(&value))?,
                    }
                }
                Ok(())
            }
            Book::Xls(book) => {
                let merged = book.merge_cells_by_sheet_name(name).map_err(io::Error::other)?;
                merged.into_iter().for_each(|cells| grid.merge(cells.start, cells.end.0));
                let range = book.worksheet_range(name).map_err(io::Error::other)?;
                let (top, left) = range.start().unwrap_or_default();
                range.used_cells().try_for_each(|(row, column, value)| {
                    let place = (top + row as u32, left + column as u32);
                    grid.put(place, &values::text(&values::borrowed(value)))
                })
            }
        }
    }
}
