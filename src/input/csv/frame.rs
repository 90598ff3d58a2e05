//! Finds the rows of a table, passing over those that hold no game.

use std::sync::Arc;

use super::cells::{BadQuote, Cells};
use super::layout::{Layout, declared_separator};
use crate::input::dialect::{Dialect, Framer, Step};
use crate::input::fields::Field;
use crate::input::{Options, text};

pub struct Rows {
    options: Arc<Options>,
    layout: Arc<Layout>,
    /// The lines above the header. Exports that were joined have them again further down.
    titles: Vec<Vec<u8>>,
}

impl Rows {
    pub fn new(head: &[u8], options: Arc<Options>) -> Result<Rows, String> {
        let (layout, start) = Layout::find(head, &options.schema)?;
        // Sorting a sheet can put games above its header.
        let above =
            text::lines(&head[..start]).take_while(|line| !layout.is_game_row(line, &options));
        let titles = above
            .map(|line| line[text::padding(line)..].to_vec())
            .filter(|line| !line.is_empty())
            .collect();
        Ok(Rows { options, layout: Arc::new(layout), titles })
    }

    fn is_filler(&self, line: &[u8]) -> bool {
        let is_empty = |byte: &u8| {
            *byte == self.layout.separator || matches!(byte, b' ' | b'\t' | b'"' | 0 | 0x1a)
        };
        line.iter().all(is_empty)
            || self.titles.iter().any(|title| *title == line[text::padding(line)..])
            || declared_separator(line).is_some()
            || text::is_fence(line)
    }

    /// The length of a row that has a quote in it, and so may span lines.
    fn quoted_row(&self, data: &[u8], first_line: usize, last: bool) -> Result<usize, Step> {
        let mut cells = Cells::new(data, self.layout.separator);
        cells.by_ref().for_each(drop);
        match cells.bad_quote {
            Some(BadQuote::Unmatched) => Err(Step::Broken),
            Some(BadQuote::Open) => Err(Step::Open),
            None if cells.at == data.len() && !last => Err(Step::Open),
            // A quote left open can pair up with a stray one further down, and hide the games between.
            None if cells.at > first_line && self.hides_a_game(&data[..cells.at]) => {
                Err(Step::Broken)
            }
            None => Ok(cells.at),
        }
    }

    fn hides_a_game(&self, row: &[u8]) -> bool {
        self.layout.roles.len() > 1
            && text::lines(row).skip(1).any(|line| self.layout.is_game_row(line, &self.options))
    }

    /// Recognises a repeated header, a new one or a row of totals, all by their first cell.
    #[inline]
    fn other_than_game(&mut self, row: &[u8]) -> Option<Step> {
        let first = &row[Cells::new(row, self.layout.separator).next()?.span];
        // No field's own name ends in two digits, and most ids do.
        if matches!(first, [.., b'0'..=b'9', b'0'..=b'9']) && !self.options.schema.is_customised() {
            return None;
        }
        let (first, schema) = (text::decode(first), &self.options.schema);
        if ["total", "totals", "sum"].iter().any(|word| first.eq_ignore_ascii_case(word)) {
            return self.has_no_moves(row).then_some(Step::Skip(row.len()));
        }
        if !schema.role(&first).is_field()
            && !self.layout.names.iter().any(|name| name.eq_ignore_ascii_case(&first))
        {
            return None;
        }
        let layout = Layout::read(row, self.layout.separator, schema);
        if layout.roles == self.layout.roles {
            return Some(Step::Skip(row.len()));
        }
        if !layout.is_usable() || layout.known() < 2 {
            return None;
        }
        if layout.per_move || self.layout.per_move {
            return Some(Step::Fail(
                "a header with other columns follows; put each table in a file of its own",
            ));
        }
        self.layout = Arc::new(layout);
        Some(Step::Switch(row.len()))
    }

    fn has_no_moves(&self, row: &[u8]) -> bool {
        let cells = Cells::new(row, self.layout.separator).zip(&self.layout.roles).skip(1);
        let mut telling = cells.filter(|(_, role)| {
            [Field::Moves, Field::Move, Field::P1, Field::P2].iter().any(|&field| role.is(field))
        });
        telling.all(|(cell, _)| cell.span.is_empty())
            && (self.layout.has(Field::P1) || !self.layout.is_game_row(row, &self.options))
    }
}

impl Framer for Rows {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match data {
            [b'\n' | b'\r', ..] => return Step::Skip(1),
            [0xef, 0xbb, 0xbf, ..] => return Step::Skip(text::BOM.len()),
            _ => {}
        }
        let Some(line) = text::line_end(data, last) else { return Step::Open };
        if self.is_filler(&data[..line]) {
            return Step::Skip(line);
        }
        let len =
            match memchr::memchr(b'"', &data[..line]).map(|_| self.quoted_row(data, line, last)) {
                Some(Ok(len)) => len,
                Some(Err(step)) => return step,
                None => line,
            };
        // The line break is kept: a short row without one was cut off.
        self.other_than_game(&data[..len]).unwrap_or(Step::Record((len + 1).min(data.len())))
    }

    fn resume(&mut self, data: &[u8]) -> Option<usize> {
        text::later_lines(data).next()
    }

    fn dialect(&self) -> Dialect {
        Dialect::Csv(Arc::clone(&self.layout))
    }
}
