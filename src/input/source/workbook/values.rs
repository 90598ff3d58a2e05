//! A cell's value as text.

use std::borrow::Cow;

use calamine::{Data, DataRef, ExcelDateTime};

pub fn text<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::DateTimeIso(text) => iso_date(text).into(),
        DataRef::Int(whole) => whole.to_string().into(),
        DataRef::Float(value) => number(*value).into(),
        DataRef::Bool(holds) => if *holds { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(date) => serial_date(date).into(),
        DataRef::Error(error) => error.to_string().into(),
    }
}

pub fn borrowed(value: &Data) -> DataRef<'_> {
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

/// Spreadsheets keep 15 digits. A number that may have had more is written as they show it,
/// `1.59502E+18`, so that it is not taken for an exact id or score.
pub fn number(value: f64) -> String {
    let is_exact = value.abs() < 1e15 || (value.abs() < 2_f64.powi(53) && value % 10.0 != 0.0);
    if !is_exact {
        return format!("{value:E}").replace('E', "E+");
    }
    if value.fract() == 0.0 {
        return itoa::Buffer::new().format(value as i64).to_owned();
    }
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

pub fn iso_date(written: &str) -> &str {
    written.strip_suffix("T00:00:00").unwrap_or(written)
}

pub fn clock(seconds: u64) -> String {
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn serial_date(date: &ExcelDateTime) -> String {
    /// The day after 9999-12-31.
    const END: f64 = 2_958_466.0;
    match date.as_f64() {
        days if !(0.0..END).contains(&days) => number(days),
        days if date.is_duration() || days < 1.0 => clock((days * 86_400.0).round() as u64),
        _ => {
            let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
            let fraction = if milli == 0 { String::new() } else { format!(".{milli:03}") };
            iso_date(&format!(
                "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}"
            ))
            .to_owned()
        }
    }
}
