//! `.ods`, cell by cell. calamine's reader of it holds the whole rectangle round the cells, and tells
//! neither merged cells nor formulas with no value.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::table::{COLUMNS, EachSheet, NO_VALUE, ROWS, Table};
use super::values;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::Cause;

pub fn read(content: impl Read, each: EachSheet) -> io::Result<()> {
    let (mut xml, mut buffer) = (Reader::from_reader(BufReader::new(content)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    loop {
        match next(&mut xml, &mut buffer)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => {
                each(&attribute(&tag, "table:name")?.unwrap_or_default(), &mut |table| {
                    read_sheet(&mut xml, table)
                })?;
            }
            Event::End(tag) if tag.name().as_ref() == "office:body" => return Ok(()),
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Reader<impl BufRead>, table: &mut Table) -> io::Result<()> {
    let (mut buffer, mut row, mut rows, mut column) = (Vec::new(), 0_u32, 1, 0_u32);
    // The filled cells of a row: the first column of each, how many columns and rows it takes, and its value.
    let mut cells: Vec<(u32, u32, u32, String)> = Vec::new();
    loop {
        match next(xml, &mut buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    (rows, column) = (count(&tag, "table:number-rows-repeated")?, 0)
                }
                // A drawing may hold a table of its own.
                "table:shapes" => {
                    _ = xml
                        .read_to_end_into(tag.name(), &mut Vec::new())
                        .map_err(io::Error::other)?
                }
                name @ ("table:table-cell" | "table:covered-table-cell") => {
                    let (columns, value) =
                        (count(&tag, "table:number-columns-repeated")?, read_cell(xml, &tag)?);
                    if name == "table:table-cell" && !value.trim().is_empty() && column < COLUMNS {
                        cells.push((
                            column,
                            columns,
                            count(&tag, "table:number-rows-spanned")?,
                            value,
                        ));
                    }
                    column = column.saturating_add(columns);
                }
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table-row" => {
                let after = row.saturating_add(rows).min(ROWS + 1);
                for row in (row..after).take_while(|_| !cells.is_empty()) {
                    for (first, columns, height, value) in &cells {
                        table.merge((row, *first), row.saturating_add(height - 1));
                        (*first..first.saturating_add(*columns))
                            .try_for_each(|column| table.put((row, column), value))?;
                    }
                }
                cells.clear();
                row = after;
            }
            Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(()),
            _ => {}
        }
    }
}

fn read_cell(xml: &mut Reader<impl BufRead>, tag: &BytesStart) -> io::Result<String> {
    let shown = read_paragraphs(xml)?;
    let stored = match attribute(tag, "office:value-type")?.as_deref() {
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
    let (mut buffer, mut text, mut depth) = (Vec::new(), None::<String>, 0);
    loop {
        match (next(xml, &mut buffer)?, &mut text) {
            (Event::Start(tag), _) if !tag.name().as_ref().starts_with("text:") => {
                xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(io::Error::other)?;
            }
            (Event::Start(_), None) => (text, depth) = (Some(String::new()), 1),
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
            return Err(Cause::CellTooLarge.into());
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
    let parts = duration
        .strip_prefix("PT")?
        .split_terminator(['H', 'M', 'S'])
        .map(|it| it.parse::<f64>().ok());
    let [hours, minutes, seconds] = parts.collect::<Option<Vec<_>>>()?[..] else { return None };
    Some((3600.0 * hours + 60.0 * minutes + seconds).round() as u64)
}
