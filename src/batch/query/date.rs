//! Dates as logs write them. jiff does the calendar, but its parsers take no partial date or list.

use std::cmp::Ordering;
use std::fmt::Write;

use jiff::tz::Offset;
use jiff::{Timestamp, civil};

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
    /// It is not of the kind of the value that it is tested against.
    OtherKind,
}

/// Year, month, day, hour, minute and second, as far as they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date {
    parts: [i16; 6],
    known: usize,
}

impl Date {
    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Date, Flaw> {
        let mut rest = Cursor(text.trim());
        let first = rest.digits();
        let mut date = match first.len() {
            0 => rest.in_words(None),
            1 | 2 => match rest.two_more_numbers() {
                Some((sign, second, year)) => {
                    Some(Date::of_day_and_month(first, second, year, sign, order)?)
                }
                None => rest.in_words(Some(first)),
            },
            4 => rest.after_year(first),
            8 => Date::of(&[&first[..4], &first[4..6], &first[6..]]),
            9..=13 if rest.0.trim_start_matches('.').bytes().all(|it| it.is_ascii_digit()) => {
                return Date::of_unix_time(first).ok_or(Flaw::Unreadable);
            }
            _ => None,
        }
        .ok_or(Flaw::Unreadable)?;
        if date.known == 3 {
            rest.time(&mut date);
        }
        Ok(date)
    }

    /// Compares as far as `bound` goes. `None` if they agree until this date gives out.
    pub fn compare(&self, bound: &Date) -> Option<Ordering> {
        let shared = self.known.min(bound.known);
        let order = self.parts[..shared].cmp(&bound.parts[..shared]);
        (order.is_ne() || shared == bound.known).then_some(order)
    }

    /// Writes nothing if the date does not go that far.
    pub fn write_period(&self, period: Period, out: &mut String) {
        let count = match period {
            Period::Year => 1,
            Period::Month => 2,
            Period::Week | Period::Day => 3,
        };
        match (self.known >= count, period, self.day()) {
            (true, Period::Week, Some(day)) => {
                let week = day.iso_week_date();
                _ = write!(out, "{:04}-W{:02}", week.year(), week.week());
            }
            (true, ..) => {
                let [year, month, day, ..] = self.parts;
                let digit = |number: i16| char::from(b'0' + (number % 10) as u8);
                out.extend([year / 1000, year / 100, year / 10, year].map(digit));
                for &part in &[month, day][..count - 1] {
                    out.extend(['-', digit(part / 10), digit(part)]);
                }
            }
            _ => {}
        }
    }

    /// The first day that the date covers, if the calendar has it.
    fn day(&self) -> Option<civil::Date> {
        let part = |place: usize| if place < self.known { self.parts[place] as i8 } else { 1 };
        civil::Date::new(self.parts[0], part(1), part(2)).ok()
    }

    fn of(numbers: &[&str]) -> Option<Date> {
        let mut date = Date::default();
        numbers.iter().try_for_each(|number| number.parse().ok().map(|part| date.push(part)))?;
        date.day().map(|_| date)
    }

    fn push(&mut self, part: i16) {
        self.parts[self.known] = part;
        self.known += 1;
    }

    fn of_day_and_month(
        first: &str,
        second: &str,
        year: &str,
        sign: char,
        order: Option<DateOrder>,
    ) -> Result<Date, Flaw> {
        let day_first = Date::of(&[year, second, first]);
        let month_first = Date::of(&[year, first, second]).filter(|_| sign != '.');
        match (day_first, month_first, order) {
            (Some(one), Some(other), None) if one != other => Err(Flaw::Ambiguous),
            (_, Some(date), Some(DateOrder::MonthFirst)) => Ok(date),
            _ => day_first.or(month_first).ok_or(Flaw::Unreadable),
        }
    }

    fn of_unix_time(digits: &str) -> Option<Date> {
        let seconds = digits.parse::<i64>().ok()? / if digits.len() > 10 { 1000 } else { 1 };
        let at = Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?);
        let [month, day, hour, minute, second] =
            [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(i16::from);
        Some(Date { parts: [at.year(), month, day, hour, minute, second], known: 6 })
    }
}

/// What is left of a date's text.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take(&mut self, fits: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.bytes().take_while(fits).count());
        self.0 = rest;
        taken
    }

    fn digits(&mut self) -> &'a str {
        self.take(u8::is_ascii_digit)
    }

    /// One of these signs and a number of so many digits, or else nothing is taken.
    fn number_after(&mut self, signs: &[char], lengths: &[usize]) -> Option<&'a str> {
        let mut ahead = Cursor(self.0.strip_prefix(signs)?);
        let number = Some(ahead.digits()).filter(|number| lengths.contains(&number.len()))?;
        *self = ahead;
        Some(number)
    }

    /// `/04/2026`.
    fn two_more_numbers(&mut self) -> Option<(char, &'a str, &'a str)> {
        let sign = self.0.chars().next().filter(|sign| SIGNS.contains(sign))?;
        Some((sign, self.number_after(&[sign], &[1, 2])?, self.number_after(&[sign], &[4])?))
    }

    fn after_year(&mut self, year: &'a str) -> Option<Date> {
        if let Some(week) = self.0.strip_prefix("-W") {
            self.0 = week;
            let (week, day) =
                (self.digits().parse().ok()?, self.number_after(&['-'], &[1]).unwrap_or("1"));
            let weekday = civil::Weekday::from_monday_one_offset(day.parse().ok()?).ok()?;
            let day = civil::ISOWeekDate::new(year.parse().ok()?, week, weekday).ok()?.date();
            return Some(Date {
                parts: [day.year(), day.month().into(), day.day().into(), 0, 0, 0],
                known: 3,
            });
        }
        // Databases write an unknown part as 00.
        let mut part = || self.number_after(&SIGNS, &[1, 2]).filter(|part| *part != "00");
        match (part(), part()) {
            (Some(month), Some(day)) => Date::of(&[year, month, day]),
            (Some(month), None) => Date::of(&[year, month]),
            _ => Date::of(&[year])
                .filter(|_| self.0.chars().next().is_none_or(|sign| "-./, ".contains(sign))),
        }
    }

    /// `25 Dec 2026`, `Dec 25, 2026` or `Dec 2026`, perhaps after the day of the week.
    fn in_words(&mut self, mut day: Option<&'a str>) -> Option<Date> {
        const MONTHS: [&str; 12] = [
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december",
        ];
        let mut month = None;
        // A weekday, a day, its `th`, a month and a year at most.
        for _ in 0..5 {
            self.take(|byte| b" ,.-/".contains(byte));
            match (self.take(u8::is_ascii_alphabetic), month) {
                ("", _) => match self.digits() {
                    year if year.len() == 4 => {
                        let month = format!("{}", month? + 1);
                        return Date::of(
                            &[year, &month].into_iter().chain(day).collect::<Vec<_>>(),
                        );
                    }
                    number if matches!(number.len(), 1 | 2) => day = day.or(Some(number)),
                    _ => return None,
                },
                (word, None) if word.len() >= 3 => {
                    month =
                        MONTHS.iter().position(|name| name.starts_with(&word.to_ascii_lowercase()));
                }
                _ => {}
            }
        }
        None
    }

    /// Adds the time of day, if one follows. A zone is not applied.
    fn time(&mut self, date: &mut Date) {
        let is_marked = self.take(|byte| b" ,T".contains(byte)) == "T";
        let first = self.digits();
        let parts = match first.len() {
            1 | 2 if self.0.starts_with(':') => {
                [Some(first), self.number_after(&[':'], &[2]), self.number_after(&[':'], &[2])]
            }
            2 | 4 | 6 if is_marked => [first.get(..2), first.get(2..4), first.get(4..6)],
            _ => return,
        };
        parts.into_iter().map_while(|part| part?.parse().ok()).for_each(|part| date.push(part));
        match self.0.trim_start().as_bytes() {
            [b'a' | b'A', b'm' | b'M', ..] => date.parts[3] %= 12,
            [b'p' | b'P', b'm' | b'M', ..] => date.parts[3] = date.parts[3] % 12 + 12,
            _ => {}
        }
    }
}

const SIGNS: [char; 3] = ['-', '.', '/'];
