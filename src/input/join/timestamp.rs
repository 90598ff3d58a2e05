//! The time of a record, and whether that can put it in order.

use jiff::civil::{self, DateTime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use xxhash_rust::xxh3::xxh3_64;

use crate::record::date::{Date, DateOrder};

const NANOS_PER_SECOND: i64 = 1_000_000_000;
/// Unix time from 2001 to 2096, in seconds. No player's clock comes near it in any unit.
const UNIX_SECONDS: std::ops::Range<i64> = 1_000_000_000..4_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Time {
    #[default]
    Absent,
    /// A number or a time of day that has no date, and so may be a player's clock. It orders nothing.
    Clock(i64),
    /// Nanoseconds of Unix time, and the zone that it was written in. A local time is taken as UTC.
    Stamp { nanos: i64, zone: Zone },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zone {
    /// The zone is this many seconds ahead of UTC.
    Offset(i32),
    /// The offset is unknown. This is a hash of the zone's name, such as `CET`, or 0 if none is written.
    Local(i32),
}

impl Time {
    pub fn read(written: &str, dates: Option<DateOrder>) -> Time {
        of_number(written)
            .or_else(|| in_iso_8601(written))
            .or_else(|| in_another_form(written, dates))
            .or_else(|| Some(Time::Clock(nanos_since_midnight(written)?)))
            .unwrap_or_default()
    }

    pub fn nanos(self) -> Option<i64> {
        if let Time::Stamp { nanos, .. } = self { Some(nanos) } else { None }
    }

    /// Whether two timestamps are on one scale, so that the lower is the earlier.
    pub fn is_comparable_to(self, other: Time) -> bool {
        let local_zone = |time| match time {
            Time::Stamp { zone: Zone::Offset(_), .. } => None,
            Time::Stamp { zone: Zone::Local(name), .. } => Some(name),
            Time::Absent | Time::Clock(_) => Some(0),
        };
        local_zone(self) == local_zone(other)
    }

    /// A timestamp in ISO 8601, in the zone that it was written in.
    pub fn written(self) -> Option<String> {
        let Time::Stamp { nanos, zone } = self else { return None };
        let instant = jiff::Timestamp::from_nanosecond(nanos.into()).ok()?;
        Some(match zone {
            Zone::Offset(0) => instant.to_string(),
            Zone::Offset(seconds) => {
                instant.display_with_offset(Offset::from_seconds(seconds).ok()?).to_string()
            }
            Zone::Local(_) => Offset::UTC.to_datetime(instant).to_string(),
        })
    }
}

/// The timestamp with which a logger's prefix starts, as in `[2026-01-05 10:00:00,123] INFO`.
pub fn time_in_prefix(prefix: &str) -> Time {
    let start = prefix.trim_start_matches('[');
    let is_of_a_timestamp = |sign: char| sign.is_ascii_digit() || "-:.,+TZ ".contains(sign);
    let written = &start[..start.len() - start.trim_start_matches(is_of_a_timestamp).len()];
    // The level or a process's number may follow, and start with such signs too.
    let ends = written.rmatch_indices([' ', ':', ',']).map(|(at, _)| at);
    let mut starts = [written.len()].into_iter().chain(ends).take(6).map(|end| &written[..end]);
    let Some(pieces) = starts.find_map(|it| Pieces::parse(it).ok().filter(|_| it.contains(':')))
    else {
        return Time::Absent;
    };
    // A word after the time is more likely the level than a zone's name.
    let offset = Some(zone_of(start)).filter(|zone| matches!(zone, Zone::Offset(_)));
    stamp(local_time(&pieces), offset.unwrap_or(Zone::Local(0))).unwrap_or_default()
}

fn of_number(written: &str) -> Option<Time> {
    let (whole, fraction) = match written.parse::<i64>() {
        Ok(whole) => (whole, 0.0),
        Err(_) if written.contains(':') => return None,
        Err(_) => written
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite())
            .map(|it| (it as i64, it.fract()))?,
    };
    let in_nanos = |per_unit: i64| {
        whole.saturating_mul(per_unit).saturating_add((fraction * per_unit as f64) as i64)
    };
    let units = [NANOS_PER_SECOND, 1_000_000, 1000, 1].into_iter();
    let nanos =
        units.map(in_nanos).find(|nanos| UNIX_SECONDS.contains(&(nanos / NANOS_PER_SECOND)));
    let zone = Zone::Offset(0);
    Some(nanos.map_or(Time::Clock(in_nanos(1000)), |nanos| Time::Stamp { nanos, zone }))
}

fn in_iso_8601(written: &str) -> Option<Time> {
    let pieces = Pieces::parse(written).ok()?;
    let zone = pieces.to_numeric_offset().map_or(Zone::Local(0), |it| Zone::Offset(it.seconds()));
    stamp(local_time(&pieces), zone)
}

fn local_time(pieces: &Pieces) -> DateTime {
    pieces.date().to_datetime(pieces.time().unwrap_or_default())
}

/// A date with two readings, such as `03/04/2026`, is none until `--dates` chooses one.
fn in_another_form(written: &str, dates: Option<DateOrder>) -> Option<Time> {
    let whole_seconds = Date::read(written, dates).ok()?.moment()?;
    // jiff wants two figures for the hour.
    let past_the_hour = format!("00:{}", minutes_and_rest(written).0).parse::<civil::Time>();
    let fraction = past_the_hour.map_or(0, |it| it.subsec_nanosecond());
    stamp(whole_seconds.with().subsec_nanosecond(fraction).build().ok()?, zone_of(written))
}

/// The figures of a time of day from its minutes on, and the text that follows them.
fn minutes_and_rest(written: &str) -> (&str, &str) {
    let text = written.split_once(':').map_or("", |(_, rest)| rest);
    let end = text.find(|sign: char| !sign.is_ascii_digit() && !":.,".contains(sign));
    text.split_at(end.unwrap_or(text.len()))
}

/// The zone that follows a time of day, as in `+02`, `+0200 CET`, `GMT+02:00`, `UTC` or `pm EST`.
fn zone_of(written: &str) -> Zone {
    let is_a_zone =
        |word: &&str| !["", "am", "pm"].iter().any(|other| word.eq_ignore_ascii_case(other));
    let mut words = minutes_and_rest(written).1.split([' ', '(', ')', '[', ']']).filter(is_a_zone);
    let Some(word) = words.next().map(|it| it.trim_end_matches([':', ','])) else {
        return Zone::Local(0);
    };
    let offset = |text: &str| {
        ["%z", "%:::z"].iter().find_map(|form| BrokenDownTime::parse(form, text).ok()?.offset())
    };
    let offset = match ["Z", "UTC", "GMT"].iter().find_map(|name| word.strip_prefix(name)) {
        Some("") => words.next().and_then(offset).or(Some(Offset::UTC)),
        Some(rest) => offset(rest),
        None => offset(word).or_else(|| words.next().and_then(offset)),
    };
    let name = || Zone::Local(xxh3_64(word.as_bytes()) as i32 | 1);
    offset.map_or_else(name, |it| Zone::Offset(it.seconds()))
}

fn nanos_since_midnight(written: &str) -> Option<i64> {
    let time: civil::Time =
        written.split_whitespace().find(|word| word.contains(':'))?.parse().ok()?;
    time.duration_since(civil::Time::midnight()).as_nanos().try_into().ok()
}

fn stamp(local: DateTime, zone: Zone) -> Option<Time> {
    let offset = match zone {
        Zone::Offset(seconds) => Offset::from_seconds(seconds).ok()?,
        Zone::Local(_) => Offset::UTC,
    };
    let nanos = offset.to_timestamp(local).ok()?.as_nanosecond().try_into().ok()?;
    Some(Time::Stamp { nanos, zone })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_zone_gives_the_same_instant() {
        let due = Time::read("2026-01-05T09:00:00.25Z", None).nanos();
        assert!(due.is_some());
        for written in [
            "2026-01-05 11:00:00.25 +0200 EET m=+0.001",
            "Mon Jan 05 2026 11:00:00.25 GMT+0200 (Eastern European Time)",
            "2026/01/05 11:00:00.25+02",
            "2026/01/05 09:00:00.25Z",
            "2026-01-05 09:00:00.25 UTC",
            "2026-01-05 11:00:00.25 UTC +02:00",
            "Jan 5, 2026 4:00:00.25 AM -05:00",
            "2026-01-05 14:30:00.25 IST +05:30",
        ] {
            assert_eq!(Time::read(written, None).nanos(), due, "{written}");
        }
        for prefix in [
            "[2026-01-05 11:00:00.25 +02:00] INFO ",
            "[2026-01-05 11:00:00.250 +02:00 INF] ",
            "2026-01-05T11:00:00.25+0200: ",
            "2026-01-05 09:00:00,250 - INFO - ",
            "2026-01-05T09:00:00.25Z 4711 ",
        ] {
            assert_eq!(time_in_prefix(prefix).nanos(), due, "{prefix}");
        }
    }

    #[test]
    fn times_in_zones_that_are_only_named_compare_within_each_name() {
        let at = |zone: &str| Time::read(&format!("2026-01-05 11:00:00 {zone}"), None);
        assert!(at("CET").is_comparable_to(at("CET")) && at("UTC").is_comparable_to(at("+0100")));
        for other in ["EST", "UTC", "GMT+2", ""] {
            assert!(!at("CET").is_comparable_to(at(other)), "{other}");
        }
    }
}
