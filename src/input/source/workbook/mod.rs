//! Workbooks. Each sheet becomes the CSV that a spreadsheet program would save, with a line for each
//! row, so that the one reader of tables serves both.
//!
//! `xlsx`, `xls` and `ods` each find the cells of their format, `values` writes a cell's value as text,
//! and `table` makes the lines. `limits` refuses a workbook that would unpack to too much.

mod limits;
mod ods;
mod table;
mod values;
mod xls;
mod xlsx;

use std::io;

use table::{EachSheet, Table};
pub use table::{LINE_BREAK, NO_VALUE};
use zip::ZipArchive;

use super::entry::Sheet;
use super::members::{Content, Members, Producer, SheetTest, produced};
use super::seekable::Seekable;
use super::stream::HEAD;
use crate::problem::Cause;

const KIND: &str = "workbook";

/// The sheets of a zip that is a workbook. `None` if it is none.
pub fn of_zip(
    archive: &ZipArchive<Seekable>,
    file: Seekable,
    test: SheetTest,
) -> io::Result<Option<Members>> {
    let (has, mut archive) = (|name| archive.index_for_name(name).is_some(), archive.clone());
    let members = if has("xl/workbook.bin") {
        return Err(Cause::UnsupportedKind {
            kind: "a binary .xlsb workbook",
            cure: "save it as .xlsx",
        }
        .into());
    } else if has("[Content_Types].xml")
        && ["xl/workbook.xml", "xl\\workbook.xml", "xl/_rels/workbook.xml.rels"]
            .into_iter()
            .any(has)
    {
        produced(KIND, move |producer| {
            let may_merge = limits::inspect(&mut archive)?.has_merged_cells;
            let mut workbook = xlsx::open(file)?;
            send_sheets(
                |each, is_a_look| xlsx::read(&mut workbook, may_merge && !is_a_look, each),
                &test,
                producer,
            )
        })
    } else if has("mimetype") && has("META-INF/manifest.xml") {
        produced(KIND, move |producer| {
            if limits::inspect(&mut archive)?.is_encrypted {
                return Err(Cause::Password.into());
            }
            send_sheets(|each, _| ods::read(archive.by_name("content.xml")?, each), &test, producer)
        })
    } else {
        return Ok(None);
    };
    Ok(Some(members))
}

pub fn of_compound_file(file: Seekable, test: SheetTest) -> Members {
    produced(KIND, move |producer| {
        let mut workbook = xls::open(file)?;
        send_sheets(|each, _| xls::read(&mut workbook, each), &test, producer)
    })
}

/// `read` goes through the sheets twice. The first time is only a look at their heads, since a sheet's
/// name is a round only if several sheets hold games.
fn send_sheets(
    mut read: impl FnMut(EachSheet, bool) -> io::Result<()>,
    test: &SheetTest,
    producer: &Producer,
) -> io::Result<()> {
    let mut findings = Vec::new();
    let mut look = |_: &str, fill: &mut dyn FnMut(&mut Table) -> io::Result<()>| {
        let mut head = vec![0; HEAD];
        let mut room = &mut head[..];
        let filled = Table::write(&mut room, fill);
        let (len, is_full) = (HEAD - room.len(), room.is_empty());
        findings.push(match filled {
            // The second reading meets the error again, and reports it with its row.
            Err(_) if !is_full => Some(Ok(false)),
            _ => (len > 0).then(|| test(&head[..len])),
        });
        Ok(())
    };
    // The same goes for an error between the sheets.
    let _ = read(&mut look, true);
    let are_rounds = findings.iter().filter(|&finding| *finding == Some(Ok(true))).count() > 1;
    let mut findings = findings.into_iter();
    let mut send = |name: &str, fill: &mut dyn FnMut(&mut Table) -> io::Result<()>| match findings
        .next()
        .flatten()
    {
        None => Ok(()),
        Some(Err(why)) => producer.send(name.to_owned(), Content::OtherSheet(why)),
        Some(Ok(_)) => {
            let sheet = Sheet { round: are_rounds.then(|| name.trim().into()) };
            producer.stream(
                name.to_owned(),
                |body| Content::Sheet(body, sheet),
                |pipe| Table::write(pipe, fill),
            )
        }
    };
    read(&mut send, false)
}
