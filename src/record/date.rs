//! Dates as logs write them: lists of formats, which jiff tries on the start of a text.

use std::cmp::Ordering;
use std::fmt::Write;

use jiff::civil::{self, Weekday};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::{Timestamp, tz::Offset};

/// In each list the first format that fits counts, so a longer one comes before its own start.
const YEAR_FIRST: &[&str] =
    &["%Y-%m-%d", "%Y.%m.%d", "%Y/%m/%d", "%G-W%V-%u", "%G-W%V", "%Y-%m", "%Y.%m", "%Y/%m"];
const DAY_FIRST: &[&str] = &["%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%Y", "%m-%d-%Y"];
const IN_WORDS: &[&str] = &["%d %b %Y", "%b %d %Y", "%b %Y"];
const YEAR_THEN_WORDS: &[&str] = &["%Y %b %d", "%Y %b"];
const TIMES: &[&str] = &["T%H:%M:%S", "T%H:%M", "T%H%M%S", "T%H%M", "T%H", "%H:%M:%S", "%H:%M"];
const SEPARATORS: [char; 5] = ['-', '.', '/', ',', ' '];

/// How `03/04/2026` is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    Year,
    Month,
    Week,
    Day,
}

/// Why a text gives no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Unreadable,
    Ambiguous,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// The first day that the date covers.
    day: civil::Date,
    time: [i8; 3],
    /// How many of year, month, day, hour, minute and second were written.
    known: usize,
}

impl Date {
    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Date, Flaw> {
        let text = text.trim();
        let date = match leading_digits(text).len() {
            4 => Date::in_format(YEAR_FIRST, text).or_else(|| Date::year_first_in_words(text)),
            8 => Date::in_format(&["%Y%m%d"], text),
            9..=13 => Date::of_unix_time(text),
            0..=2 => match [DAY_FIRST, MONTH_FIRST].map(|formats| Date::in_format(formats, text)) {
                [Some(one), Some(other)] if one != other => match order {
                    Some(DateOrder::DayFirst) => Some(one),
                    Some(DateOrder::MonthFirst) => Some(other),
                    None => return Err(Flaw::Ambiguous),
                },
                [None, None] => Date::in_format(IN_WORDS, &plain_words(text)),
                [one, other] => one.or(other),
            },
            _ => None,
        };
        date.ok_or(Flaw::Unreadable)
    }

    /// Compares as far as `bound` goes. `None` if they agree until this date gives out.
    pub fn compare(&self, bound: &Date) -> Option<Ordering> {
        let shared = self.known.min(bound.known);
        let order = self.parts()[..shared].cmp(&bound.parts()[..shared]);
        (order.is_ne() || shared == bound.known).then_some(order)
    }

    /// `None` if it gives no time of day.
    pub fn moment(&self) -> Option<civil::DateTime> {
        let [hour, minute, second] = self.time;
        let time = civil::Time::new(hour, minute, second, 0).ok()?;
        (self.known > 3).then(|| self.day.to_datetime(time))
    }

    /// Writes nothing if the date does not go that far.
    pub fn write_period(&self, period: Period, out: &mut String) {
        let (needed, format) = match period {
            Period::Year => (1, "%Y"),
            Period::Month => (2, "%Y-%m"),
            Period::Week => (3, "%G-W%V"),
            Period::Day => (3, "%F"),
        };
        if self.known >= needed {
            _ = write!(out, "{}", self.day.strftime(format));
        }
    }

    fn parts(&self) -> [i16; 6] {
        let [hour, minute, second] = self.time.map(i16::from);
        [self.day.year(), self.day.month().into(), self.day.day().into(), hour, minute, second]
    }

    /// `2026-Dec-25`, or else a year alone.
    fn year_first_in_words(text: &str) -> Option<Date> {
        Date::in_format(YEAR_THEN_WORDS, &plain_words(text))
            .or_else(|| Date::in_format(&["%Y"], text))
    }

    fn in_format(formats: &[&str], text: &str) -> Option<Date> {
        // jiff would also take the 26 of `25/12/26` for a year.
        let (mut read, rest) = starts(formats, text)
            .find(|(read, _)| read.year().or(read.iso_week_year()) >= Some(1000))?;
        let is_partial = read.day().is_none() && read.weekday().is_none();
        if is_partial && !may_follow_a_partial_date(rest) {
            return None;
        }
        if is_partial && read.iso_week().is_some() {
            read.set_weekday(Some(Weekday::Monday));
        } else if is_partial {
            let day = civil::Date::new(read.year()?, read.month().unwrap_or(1), 1).ok()?;
            let known = 1 + usize::from(read.month().is_some());
            return Some(Date { day, time: [0; 3], known });
        }
        Some(Date { day: read.to_date().ok()?, time: [0; 3], known: 3 }.with_time(rest))
    }

    /// Adds the time of day, if `text` starts with one. A zone is not applied.
    fn with_time(self, text: &str) -> Date {
        let text = text.trim_start_matches([' ', ',', ':']);
        if text.is_empty() {
            return self;
        }
        let Some((read, rest)) = starts(TIMES, text).next() else { return self };
        let written = [read.hour(), read.minute(), read.second()];
        let mut time = written.map(Option::unwrap_or_default);
        match rest.trim_start().as_bytes() {
            [b'a' | b'A', b'm' | b'M', ..] => time[0] %= 12,
            [b'p' | b'P', b'm' | b'M', ..] => time[0] = time[0] % 12 + 12,
            _ => {}
        }
        Date { time, known: 3 + written.iter().flatten().count(), ..self }
    }

    fn of_unix_time(text: &str) -> Option<Date> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let per_second = if whole.len() > 10 { 1000 } else { 1 };
        let ticks: i64 = whole.parse().ok().filter(|_| leading_digits(fraction) == fraction)?;
        let at = Offset::UTC.to_datetime(Timestamp::from_second(ticks / per_second).ok()?);
        Some(Date { day: at.date(), time: [at.hour(), at.minute(), at.second()], known: 6 })
    }
}

/// What each format reads at the start of `text`, and what is left. None ends in mid-number.
fn starts<'a>(formats: &[&str], text: &'a str) -> impl Iterator<Item = (BrokenDownTime, &'a str)> {
    formats.iter().filter_map(move |format| {
        let (read, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
        let rest = text.get(length..)?;
        leading_digits(rest).is_empty().then_some((read, rest))
    })
}

/// An unknown part may, as `??` or a database's `00`. A month, week or day that is out of range may not.
fn may_follow_a_partial_date(rest: &str) -> bool {
    let Some(next) = rest.strip_prefix(SEPARATORS) else { return rest.is_empty() };
    let number = leading_digits(next.trim_start_matches('W'));
    rest.starts_with([',', ' ']) || number == "00" || !matches!(number.len(), 1 | 2)
}

/// Makes `25 Dec 2026 3:00 pm` of `Friday, 25th of December 2026, 3:00 pm`.
fn plain_words(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let words = lower.split(SEPARATORS).filter_map(|word| {
        let number = leading_digits(word);
        match word.strip_prefix(number)? {
            "st" | "nd" | "rd" | "th" => Some(number),
            "am" | "pm" => Some(word),
            _ if !number.is_empty() => Some(word),
            "sept" => Some("sep"),
            _ => ["%b", "%B"]
                .iter()
                .find_map(|it| BrokenDownTime::parse(it, word).ok())
                .and(word.get(..3)),
        }
    });
    let mut words: Vec<&str> = words.collect();
    // Of a range such as `25-26 Dec`, the first day counts.
    words.dedup_by(|one, other| [one, other].iter().all(|word| word.parse::<u8>().is_ok()));
    words.join(" ")
}

fn leading_digits(text: &str) -> &str {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count()).0
}
