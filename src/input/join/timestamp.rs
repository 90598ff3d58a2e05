//! The time of a record, and whether that can put it in order.

use jiff::civil::{self, DateTime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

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
    /// Nanoseconds of Unix time, and the seconds by which the zone that it was written in is ahead of UTC.
    /// A timestamp that names no zone is taken as UTC.
    Stamp { nanos: i64, offset: Option<i32> },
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

    /// A timestamp in ISO 8601, in the zone that it was written in.
    pub fn written(self) -> Option<String> {
        let Time::Stamp { nanos, offset } = self else { return None };
        let instant = jiff::Timestamp::from_nanosecond(nanos.into()).ok()?;
        Some(match offset {
            Some(0) => instant.to_string(),
            Some(seconds) => {
                instant.display_with_offset(Offset::from_seconds(seconds).ok()?).to_string()
            }
            None => Offset::UTC.to_datetime(instant).to_string(),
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
    starts.find_map(|it| in_iso_8601(it).filter(|_| it.contains(':'))).unwrap_or_default()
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
    Some(nanos.map_or(Time::Clock(in_nanos(1000)), |nanos| Time::Stamp { nanos, offset: Some(0) }))
}

fn in_iso_8601(written: &str) -> Option<Time> {
    let pieces = Pieces::parse(written).ok()?;
    stamp(pieces.date().to_datetime(pieces.time().unwrap_or_default()), pieces.to_numeric_offset())
}

/// A date with two readings, such as `03/04/2026`, is none until `--dates` chooses one.
fn in_another_form(written: &str, dates: Option<DateOrder>) -> Option<Time> {
    let whole_seconds = Date::read(written, dates).ok()?.moment()?;
    let fraction = nanos_since_midnight(written).map_or(0, |nanos| nanos % NANOS_PER_SECOND);
    let zone = &written
        [written.rfind(['+', '-']).filter(|&at| written[..at].contains(':')).unwrap_or(0)..];
    let offset =
        ["%z", "%:z"].iter().find_map(|form| BrokenDownTime::parse(form, zone).ok()?.offset());
    stamp(whole_seconds.with().subsec_nanosecond(fraction as i32).build().ok()?, offset)
}

fn nanos_since_midnight(written: &str) -> Option<i64> {
    let time: civil::Time =
        written.split_whitespace().find(|word| word.contains(':'))?.parse().ok()?;
    time.duration_since(civil::Time::midnight()).as_nanos().try_into().ok()
}

fn stamp(local: DateTime, offset: Option<Offset>) -> Option<Time> {
    let instant = offset.unwrap_or(Offset::UTC).to_timestamp(local).ok()?;
    let nanos = instant.as_nanosecond().try_into().ok()?;
    Some(Time::Stamp { nanos, offset: offset.map(Offset::seconds) })
}
