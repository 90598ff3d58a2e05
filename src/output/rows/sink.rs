//! What the writers of CSV and JSON share.

use crate::mirror::Symmetry;
use crate::problem::Finding;
use crate::verdict::{ColumnSink, Datum};

#[derive(Clone, Copy, Debug, Default)]
pub struct CsvStyle {
    /// Leaves text that a spreadsheet would take for a formula as it is.
    pub raw_text: bool,
    /// Starts with a byte-order mark, by which Excel knows UTF-8.
    pub bom: bool,
    /// CSV has no escapes, so on a terminal its control characters are made visible instead.
    pub on_terminal: bool,
}

/// The values of one row. They may be asked for more than once.
pub trait Content {
    fn write(&self, row: &mut impl RowSink);
}

pub trait RowSink: ColumnSink {
    /// A value under a name of the user's.
    fn put_named(&mut self, _name: &str, datum: Datum) {
        self.put("", datum);
    }

    /// Texts under names of the user's: an object in JSON, and more cells in CSV.
    fn put_group<'t>(
        &mut self,
        name: &'static str,
        texts: impl Iterator<Item = (&'t str, Option<&'t str>)>,
    ) {
        texts.for_each(|(_, text)| self.put(name, Datum::Text(text)));
    }
}

/// Writes a number as both formats do, and says whether the datum is one.
#[inline(always)]
pub fn push_number(datum: Datum, out: &mut Vec<u8>) -> bool {
    let mut push = |number: u64| match u8::try_from(number) {
        Ok(digit @ 0..10) => out.push(b'0' + digit),
        Ok(two @ 10..100) => out.extend_from_slice(&[b'0' + two / 10, b'0' + two % 10]),
        _ => out.extend(itoa::Buffer::new().format(number).bytes()),
    };
    match datum {
        Datum::Number(Some(number)) => push(number),
        Datum::Literal(digits) => out.extend(digits.bytes()),
        Datum::Score(Some(score)) => match score.to_u64() {
            Some(number) => push(number),
            None => out.extend(score.to_string().bytes()),
        },
        Datum::Decimal(Some(number), decimals) => {
            out.extend(format!("{number:.decimals$}").bytes())
        }
        _ => return false,
    }
    true
}

/// Writes the words of a list, each between two `quote`s, with `gap` between them.
#[inline(always)]
pub fn push_list(datum: Datum, quote: &[u8], gap: u8, out: &mut Vec<u8>) {
    let push = |(place, word): (usize, &str)| {
        out.extend((place > 0).then_some(gap));
        [quote, word.as_bytes(), quote].into_iter().for_each(|part| out.extend_from_slice(part));
    };
    match datum {
        Datum::Symmetries(set) if !set.is_empty() => {
            set.iter().map(Symmetry::name).enumerate().for_each(push)
        }
        Datum::Findings(set) if !set.is_empty() => {
            set.iter().map(Finding::name).enumerate().for_each(push)
        }
        _ => {}
    }
}

/// Whether text can be copied as it is into either format.
#[inline]
pub fn needs_no_care(text: &(impl AsRef<[u8]> + ?Sized)) -> bool {
    /// UTF-8 starts the control characters from U+0080 with 0xc2, and the marks that reverse a line with 0xe2.
    const NEEDS_CARE: [bool; 256] =
        crate::byte_table!(0..0x20 | b'"' | b'\\' | b',' | b';' | b'#' | 0x7f | 0xc2 | 0xe2);
    text.as_ref().iter().fold(true, |is_safe, &byte| is_safe & !NEEDS_CARE[usize::from(byte)])
}
