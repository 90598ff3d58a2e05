//! `.ods`, cell by cell. calamine's reader of it takes a cell for empty if its text has no type or is CDATA,
//! tells neither merged cells nor linked sheets, and makes a copy of a cell each time that it is repeated.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::grid::{COLUMNS, Grid, NO_VALUE, ROWS};
use super::values;
use crate::input::text;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::Cause;

/// Reads on to the start of the next sheet, and returns its name.
fn next_sheet(xml: &mut Reader<impl BufRead>) -> io::Result<Option<String>> {
    let mut buffer = Vec::new();
    loop {
        match next(xml, &mut buffer)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => {
                // The cells of a linked workbook are kept in a table that is no sheet. Its name is
                // `'file:///other.ods'#Games`, and LibreOffice gives it a style of its own.
                let name = attribute(&tag, "table:name")?.unwrap_or_default();
                let is_linked = (name.starts_with('\'') && name.contains("'#"))
                    || attribute(&tag, "table:style-name")?.as_deref() == Some("ta_extref");
                if !is_linked {
                    return Ok(Some(name));
                }
                skip(xml, &tag)?;
            }
            Event::Start(tag) if tag.name().as_ref() == "table:dde-links" => skip(xml, &tag)?,
            Event::End(tag) if tag.name().as_ref() == "office:body" => return Ok(None),
            _ => {}
        }
    }
}

/// The name of each sheet, and where its rows start.
pub fn sheets(content: impl Read) -> io::Result<Vec<(String, u64)>> {
    let mut xml = reader(content);
    let mut sheets = Vec::new();
    while let Some(name) = next_sheet(&mut xml)? {
        let start = xml.buffer_position();
        skip(&mut xml, &BytesStart::new("table:table"))?;
        // A sheet that is one empty tag has no end at which its reading would stop.
        sheets.extend((xml.buffer_position() > start).then_some((name, start)));
    }
    Ok(sheets)
}

pub fn read(mut content: impl Read, start: u64, grid: &mut Grid) -> io::Result<()> {
    io::copy(&mut content.by_ref().take(start), &mut io::sink())?;
    read_sheet(&mut reader(b"<table:table>".chain(content)), grid)
}

fn reader(content: impl Read) -> Reader<impl BufRead> {
    let mut xml = Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    xml
}

fn skip(xml: &mut Reader<impl BufRead>, tag: &BytesStart) -> io::Result<()> {
    xml.read_to_end_into(tag.name(), &mut Vec::new()).map(drop).map_err(io::Error::other)
}

/// A filled cell, which stands for several if it is repeated.
struct Cell {
    columns: std::ops::Range<u32>,
    rows_spanned: u32,
    value: String,
}

fn read_sheet(xml: &mut Reader<impl BufRead>, grid: &mut Grid) -> io::Result<()> {
    let mut buffer = Vec::new();
    let mut rows = 0..0_u32;
    let mut column = 0_u32;
    let mut cells = Vec::new();
    let mut row_bytes = 0;
    loop {
        match next(xml, &mut buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    let end = rows.end.saturating_add(count(&tag, "table:number-rows-repeated")?);
                    rows = rows.end..end.min(ROWS + 1);
                    column = 0;
                    row_bytes = 0;
                }
                // A drawing may hold a table of its own.
                "table:shapes" => skip(xml, &tag)?,
                name @ ("table:table-cell" | "table:covered-table-cell") => {
                    let end = column.saturating_add(count(&tag, "table:number-columns-repeated")?);
                    let value = read_cell(xml, &tag)?;
                    if name == "table:table-cell" && !value.trim().is_empty() && column < COLUMNS {
                        row_bytes += value.len();
                        if row_bytes > MAX_RECORD_BYTES {
                            return Err(Cause::RowTooLarge.into());
                        }
                        let rows_spanned = count(&tag, "table:number-rows-spanned")?;
                        cells.push(Cell { columns: column..end, rows_spanned, value });
                    }
                    column = end;
                }
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table-row" => {
                for row in rows.clone().take_while(|_| !cells.is_empty()) {
                    for Cell { columns, rows_spanned, value } in &cells {
                        grid.merge((row, columns.start), row.saturating_add(rows_spanned - 1));
                        columns.clone().try_for_each(|column| grid.put((row, column), value))?;
                    }
                }
                cells.clear();
            }
            Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(()),
            _ => {}
        }
    }
}

fn read_cell(xml: &mut Reader<impl BufRead>, tag: &BytesStart) -> io::Result<String> {
    let shown = read_paragraphs(xml)?;
    let stored = match attribute(tag, "office:value-type")?.as_deref() {
        // Some programs store a failed formula as the number 0, and only show its error.
        _ if shown.as_deref().is_some_and(text::is_an_error_value) => None,
        Some("float" | "percentage" | "currency") => {
            attribute(tag, "office:value")?.and_then(|it| it.parse().ok()).map(values::number)
        }
        Some("date") => {
            attribute(tag, "office:date-value")?.map(|it| values::iso_date(&it).to_owned())
        }
        Some("time") => {
            attribute(tag, "office:time-value")?.and_then(|it| seconds(&it)).map(values::clock)
        }
        Some("boolean") => attribute(tag, "office:boolean-value")?.map(|it| it.to_uppercase()),
        Some(_) => attribute(tag, "office:string-value")?.filter(|it| !it.is_empty()),
        None if shown.is_none() => attribute(tag, "table:formula")?.map(|_| NO_VALUE.to_owned()),
        None => None,
    };
    Ok(stored.or(shown).unwrap_or_default())
}

/// The text of a cell, up to its end, without the comments and drawings that are attached to it.
fn read_paragraphs(xml: &mut Reader<impl BufRead>) -> io::Result<Option<String>> {
    let mut buffer = Vec::new();
    let mut text: Option<String> = None;
    let mut depth = 0;
    loop {
        match (next(xml, &mut buffer)?, &mut text) {
            (Event::Start(tag), _) if !tag.name().as_ref().starts_with("text:") => skip(xml, &tag)?,
            (Event::Start(_), None) => {
                text = Some(String::new());
                depth = 1;
            }
            (Event::Start(tag), Some(text)) => {
                depth += 1;
                match tag.name().as_ref() {
                    "text:p" | "text:h" | "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text.extend(std::iter::repeat_n(
                        ' ',
                        count(&tag, "text:c")?.min(COLUMNS) as usize,
                    )),
                    _ => {}
                }
            }
            (Event::End(_), _) if depth == 0 => return Ok(text),
            (Event::End(_), _) => depth -= 1,
            (Event::Text(piece), Some(text)) if depth > 0 => *text += &piece.xml10_content(),
            (Event::CData(piece), Some(text)) if depth > 0 => *text += &piece.xml10_content(),
            (Event::GeneralRef(name), Some(text)) => {
                *text += &quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))
                    .map_err(io::Error::other)?;
            }
            _ => {}
        }
        if text.as_ref().is_some_and(|text| text.len() > MAX_RECORD_BYTES) {
            return Err(Cause::RowTooLarge.into());
        }
    }
}

fn next<'b>(xml: &mut Reader<impl BufRead>, buffer: &'b mut Vec<u8>) -> io::Result<Event<'b>> {
    buffer.clear();
    match xml.read_event_into(buffer).map_err(io::Error::other)? {
        Event::Eof => Err(io::ErrorKind::UnexpectedEof.into()),
        event => Ok(event),
    }
}

fn attribute(tag: &BytesStart, name: &str) -> io::Result<Option<String>> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(io::Error::other)? else {
        return Ok(None);
    };
    Ok(Some(
        attribute.normalized_value(XmlVersion::Implicit1_0).map_err(io::Error::other)?.into_owned(),
    ))
}

/// An attribute that says how many, which is one unless it says more.
fn count(tag: &BytesStart, name: &str) -> io::Result<u32> {
    attribute(tag, name)?
        .map_or(Ok(1), |it| it.parse::<u32>().map(|it| it.max(1)).map_err(io::Error::other))
}

/// `PT01H30M00S`.
fn seconds(duration: &str) -> Option<u64> {
    Some(duration.parse::<jiff::SignedDuration>().ok()?.as_secs_f64().round() as u64)
}
