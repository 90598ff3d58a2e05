//! Finds the rows of a table, passing over those that hold no game.

use std::collections::HashSet;
use std::sync::Arc;

use super::cells::{BadQuote, Cells};
use super::layout::{Layout, SEPARATORS, declared_separator, reads_as_moves};
use super::parse::TableParser;
use crate::input::fields::{Field, Options};
use crate::input::formats::plan::Plan;
use crate::input::framing::{Framer, Parser, Step};
use crate::input::source::Sheet;
use crate::input::text;
use crate::problem::Cause;

pub fn plan(head: &[u8], sheet: Option<Sheet>, options: Arc<Options>) -> Result<Plan, Cause> {
    let framer = RowFramer::new(head, sheet, options)?;
    let splitter = framer.layout.per_move.then(|| Box::new(framer.table_parser()) as _);
    Ok(Plan { framer: Box::new(framer), splitter })
}

/// What the later lines of one row hold.
enum Within {
    Nothing,
    LikeARow,
    OtherRows,
}

struct RowFramer {
    sheet: Option<Sheet>,
    options: Arc<Options>,
    layout: Arc<Layout>,
    /// The lines above the header. Exports that were joined have them again further down.
    titles: Vec<Vec<u8>>,
    /// A name in the header has two digits, or one that an option gives.
    has_numbered_names: bool,
}

impl RowFramer {
    fn new(head: &[u8], sheet: Option<Sheet>, options: Arc<Options>) -> Result<RowFramer, Cause> {
        let (mut layout, start) =
            Layout::find(head, if sheet.is_some() { b"," } else { &SEPARATORS }, &options)?;
        layout.measure(&head[start..]);
        let unread = layout.names.iter().zip(&layout.roles).filter(|(_, role)| !role.is_field());
        unread.for_each(|(name, _)| options.schema.note_unread(name));
        if !layout.per_move
            && layout.fits_a_row_per_move()
            && !options.schema.has_source(Field::Moves)
            && repeats_a_game(&head[start..], &layout)
        {
            return Err(Cause::TwoLayouts);
        }
        // Sorting a sheet can put games above its header, and so can joining it to another table.
        let is_title = |line: &&[u8]| {
            let text = text::decode(line);
            let mut cells = Cells::new(text.as_bytes(), layout.separator);
            !layout.is_game_row(line, &options)
                && !layout.has_the_shape_of_a_game(&text, &options)
                && !cells.any(|cell| reads_as_moves(&cell.text(&text), 2, &options))
        };
        let above = text::lines(&head[..start]).take_while(is_title);
        let titles = above
            .map(|line| line[text::padding(line)..].to_vec())
            .filter(|line| !line.is_empty())
            .collect();
        let has_numbered_names = has_numbered_names(&layout, &options);
        Ok(RowFramer { sheet, options, layout: Arc::new(layout), titles, has_numbered_names })
    }

    fn table_parser(&self) -> TableParser {
        TableParser {
            sheet: self.sheet.clone(),
            layout: Arc::clone(&self.layout),
            options: Arc::clone(&self.options),
        }
    }

    #[inline]
    fn is_filler(&self, line: &[u8]) -> bool {
        // Of all fillers, only a title and `sep=` start with a letter or digit.
        let starts_as_a_game = line
            .first()
            .is_some_and(|first| first.is_ascii_alphanumeric() && *first != self.layout.separator);
        self.titles.iter().any(|title| *title == line[text::padding(line)..])
            || declared_separator(line).is_some()
            || (!starts_as_a_game && self.is_only_decoration(line))
    }

    #[inline(never)]
    fn is_only_decoration(&self, line: &[u8]) -> bool {
        let is_empty = |byte: &u8| {
            *byte == self.layout.separator || matches!(byte, b' ' | b'\t' | b'"' | 0 | 0x1a)
        };
        let is_rule = line.starts_with(b"--") && line.iter().all(|byte| b"-+|: ".contains(byte));
        // A remark to the right of a sheet's table.
        let is_aside = || {
            let columns = self.layout.names.len();
            line.len() > columns
                && line[..columns].iter().all(|&byte| byte == b',')
                && !Cells::new(line, b',')
                    .any(|cell| reads_as_moves(&text::decode(&line[cell.span]), 2, &self.options))
        };
        // A quote that the line leaves open starts a cell of several lines.
        (line.iter().all(is_empty) && memchr::memchr_iter(b'"', line).count().is_multiple_of(2))
            || is_rule
            || is_a_row_count(line)
            || (self.sheet.is_some() && is_aside())
            || text::is_fence(line)
    }

    /// The length of a row that has a quote in it, and so may span lines.
    #[inline(never)]
    fn quoted_row(
        &self,
        data: &[u8],
        first_line: usize,
        last: bool,
    ) -> Result<(usize, Option<Cause>), Step> {
        let mut cells = Cells::new(data, self.layout.separator);
        cells.by_ref().for_each(drop);
        match cells.bad_quote {
            Some(BadQuote::Unmatched) => Err(Step::Broken),
            Some(BadQuote::Open) => Err(Step::Open),
            None if cells.at == data.len() && !last => Err(Step::Open),
            // A quote left open can pair up with a stray one further down, and hide the games between.
            None if cells.at > first_line => match self.other_rows_within(&data[..cells.at]) {
                Within::Nothing => Ok((cells.at, None)),
                Within::LikeARow => Ok((cells.at, Some(Cause::RowInACell))),
                Within::OtherRows => Err(Step::Broken),
            },
            None => Ok((cells.at, None)),
        }
    }

    /// Whether a row of several lines is better read as several rows. For that its last line, with the
    /// closing quote, must be a row too. That alone proves nothing, as it has the rest of the row's own cells.
    fn other_rows_within(&self, row: &[u8]) -> Within {
        let (layout, options) = (&self.layout, &self.options);
        let mut cells = Cells::new(row, layout.separator).zip(&layout.roles);
        let only_moves_span = cells.all(|(cell, role)| {
            role.is(Field::Moves) || text::line_end(&row[cell.span], false).is_none()
        });
        if only_moves_span && layout.is_game_row(row, options) {
            return Within::Nothing;
        }
        let lines: Vec<bool> =
            text::lines(row).take(1000).map(|line| layout.is_game_row(line, options)).collect();
        let starts_whole = layout.is_whole_row(text::first_line(row), options);
        let [_, middle @ .., last] = &lines[..] else { return Within::Nothing };
        match (middle.contains(&true), last) {
            (true, true) => Within::OtherRows,
            (false, true) if starts_whole => Within::OtherRows,
            (true, false) => Within::LikeARow,
            (false, _) => Within::Nothing,
        }
    }

    /// Recognises a repeated header, a new one or a row of totals, all by their first cell.
    #[inline]
    fn other_than_game(&mut self, row: &[u8]) -> Option<Step> {
        // Most ids have two digits, and hardly any name of a column.
        let first_cell = row.iter().take_while(|&&byte| byte != self.layout.separator);
        if !self.has_numbered_names
            && first_cell.filter(|byte| byte.is_ascii_digit()).nth(1).is_some()
        {
            return None;
        }
        self.header_or_totals(row)
    }

    #[inline(never)]
    fn header_or_totals(&mut self, row: &[u8]) -> Option<Step> {
        let first = &row[Cells::new(row, self.layout.separator).next()?.span];
        let (first, schema) = (text::decode(first), &self.options.schema);
        if ["total", "totals", "sum"].iter().any(|word| first.eq_ignore_ascii_case(word)) {
            return self.pass_over_totals(row);
        }
        if !schema.role(&first).is_field()
            && !self.layout.names.iter().any(|name| name.eq_ignore_ascii_case(&first))
        {
            return None;
        }
        let mut layout = Layout::read(row, self.layout.separator, schema);
        layout.width += self.layout.width - self.layout.names.len();
        if layout.roles == self.layout.roles {
            return Some(Step::Skip(row.len()));
        }
        if !layout.is_surely_header() || self.layout.is_game_row(row, &self.options) {
            return None;
        }
        if layout.per_move || self.layout.per_move {
            return Some(Step::Fail(Box::new(Cause::SecondHeader)));
        }
        self.has_numbered_names = has_numbered_names(&layout, &self.options);
        self.layout = Arc::new(layout);
        Some(Step::Switch(row.len()))
    }

    /// Skips a row that starts with `Total`, if it has nothing but sums.
    fn pass_over_totals(&self, row: &[u8]) -> Option<Step> {
        const TELLING: [Field; 6] =
            [Field::Moves, Field::Move, Field::P1, Field::P2, Field::Players, Field::Result];
        let cells = Cells::new(row, self.layout.separator).zip(&self.layout.roles).skip(1);
        let mut telling = cells.filter(|(_, role)| TELLING.iter().any(|&field| role.is(field)));
        let is_only_sums = telling.all(|(cell, _)| cell.span.is_empty());
        // The sums of x and y read as a move. Only the missing players tell them from one.
        match (is_only_sums, self.layout.is_game_row(row, &self.options)) {
            (true, false) => Some(Step::Skip(row.len())),
            (true, true) if self.layout.has(Field::P1) => {
                Some(Step::PassOver(row.len(), Box::new(Cause::TakenForTotals)))
            }
            _ => None,
        }
    }
}

fn has_numbered_names(layout: &Layout, options: &Options) -> bool {
    let mut names = layout.names.iter().map(String::as_str).chain(options.schema.asked_names());
    names.any(|name| name.matches(|sign: char| sign.is_ascii_digit()).count() > 1)
}

/// psql's `(12 rows)`.
fn is_a_row_count(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"(") else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && matches!(rest[digits..].trim_ascii_end(), b" row)" | b" rows)")
}

/// Whether two of the rows under a header have the same event, round and id.
fn repeats_a_game(table: &[u8], layout: &Layout) -> bool {
    let (mut seen, header) = (HashSet::new(), text::first_line(table));
    text::lines(table).filter(|&row| row != header).any(|row| {
        let key @ [id, ..] = [Field::Id, Field::Event, Field::Round].map(|field| {
            let cell =
                layout.column(field).and_then(|at| Cells::new(row, layout.separator).nth(at));
            cell.map_or(&[][..], |cell| &row[cell.span])
        });
        !id.is_empty() && !seen.insert(key)
    })
}

impl Framer for RowFramer {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match data {
            [b'\n' | b'\r', ..] => return Step::Skip(1),
            [0xef, 0xbb, 0xbf, ..] => return Step::Skip(text::BOM.len()),
            _ => {}
        }
        let stop = memchr::memchr3(b'\n', b'\r', b'"', data).unwrap_or(data.len());
        let has_a_quote = data.get(stop) == Some(&b'"');
        let line = match has_a_quote || stop == data.len() {
            true => text::line_end(&data[stop..], last).map(|len| stop + len),
            false => Some(stop),
        };
        let Some(line) = line else { return Step::Open };
        if self.is_filler(&data[..line]) {
            return Step::Skip(line);
        }
        let (len, doubt) = match has_a_quote.then(|| self.quoted_row(data, line, last)) {
            Some(Ok(read)) => read,
            Some(Err(step)) => return step,
            None => (line, None),
        };
        // The line break is kept: a short row without one was cut off.
        let whole = (len + 1).min(data.len());
        let record = || match doubt {
            Some(doubt) => Step::Doubtful(whole, Box::new(doubt)),
            None if len == line => Step::Line(whole),
            None => Step::Record(whole),
        };
        self.other_than_game(&data[..len]).unwrap_or_else(record)
    }

    fn resume(&mut self, data: &[u8], _: bool) -> Option<usize> {
        text::later_lines(data).next()
    }

    fn parser(&self) -> Arc<dyn Parser> {
        Arc::new(self.table_parser())
    }
}
