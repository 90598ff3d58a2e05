//! The events of one id, held until the last file is read.
//!
//! An [`Event`] takes over 50 bytes, and a log has millions. Each differs little from the one before it, so a
//! track holds only the differences, which come to about 10 bytes.

use super::event::{Event, Play};
use super::timestamp::{Time, Zone};
use crate::input::fields::Field;
use crate::record::{GivingUp, Point, Style};

/// An event as numbers. Those that change most often come first, which keeps the set of changes short.
type Columns = [i64; 10];

const PLAYS: [Play; 8] = {
    const AT: Point = Point { x: 0, y: 0 };
    [
        Play::Stone(AT, Style::Labelled),
        Play::Stone(AT, Style::Name),
        Play::Stone(AT, Style::Pair),
        Play::Absent,
        Play::Blank,
        Play::GivesUp(GivingUp::Resignation),
        Play::GivesUp(GivingUp::Timeout),
        Play::Unreadable,
    ]
};

#[derive(Default)]
pub struct Track {
    /// For each event, the set of its columns that have changed, and then by how much each has.
    bytes: Vec<u8>,
    latest: Columns,
}

impl Track {
    pub fn with_capacity(bytes: usize) -> Track {
        Track { bytes: Vec::with_capacity(bytes), latest: Columns::default() }
    }

    /// Returns how many bytes it took.
    #[inline]
    pub fn push(&mut self, event: &Event) -> usize {
        let columns = columns(event);
        let changes: Columns = std::array::from_fn(|at| columns[at].wrapping_sub(self.latest[at]));
        let changed =
            changes.iter().rev().fold(0, |set, &change| set << 1 | u64::from(change != 0));
        let before = self.bytes.len();
        // Doubling a track's room would waste a third of all memory.
        if self.bytes.capacity() - before < 24 {
            self.bytes.reserve_exact(96 + before / 4);
        }
        push_number(&mut self.bytes, changed);
        for change in changes.into_iter().filter(|&change| change != 0) {
            push_number(&mut self.bytes, (change << 1 ^ change >> 63).cast_unsigned());
        }
        self.latest = columns;
        self.bytes.len() - before
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut bytes = self.bytes.iter().copied();
        let mut columns = Columns::default();
        std::iter::from_fn(move || {
            let mut changed = take_number(&mut bytes)?;
            while let Some(column) = columns.get_mut(changed.trailing_zeros() as usize) {
                let change = take_number(&mut bytes)?;
                *column =
                    column.wrapping_add((change >> 1).cast_signed() ^ -(change & 1).cast_signed());
                changed &= changed - 1;
            }
            Some(event(columns))
        })
    }
}

#[inline]
fn columns(event: &Event) -> Columns {
    let (play, Point { x, y }) = match event.play {
        Play::Stone(point, style) => (Play::Stone(Point { x: 0, y: 0 }, style), point),
        other => (other, Point { x: 0, y: 0 }),
    };
    let play = PLAYS.iter().position(|&it| it == play).unwrap_or(0) as i64;
    let (field, number) = event.number.map_or((0, 0), |(field, it)| (field as i64 + 1, it));
    let (clock, nanos, zone) = match event.time {
        Time::Absent => (0, 0, 0),
        Time::Clock(number) => (1, number, 0),
        Time::Stamp { nanos, zone: Zone::Local(name) } => (2, nanos, name),
        Time::Stamp { nanos, zone: Zone::Offset(offset) } => (3, nanos, offset),
    };
    let forms = i64::from(zone) << 16 | field << 5 | clock << 3 | play;
    // Few logs count finer than milliseconds.
    let (millis, rest) = (nanos / 1_000_000, nanos % 1_000_000);
    let Event { file, line, facts, extras, .. } = *event;
    [
        line as i64,
        number.into(),
        x.into(),
        y.into(),
        millis,
        facts.into(),
        forms,
        rest,
        extras.into(),
        file.into(),
    ]
}

#[inline]
fn event([line, number, x, y, millis, facts, forms, rest, extras, file]: Columns) -> Event {
    let nanos = millis * 1_000_000 + rest;
    let field = Field::ALL.get(((forms >> 5 & 0x7ff) as usize).wrapping_sub(1));
    Event {
        file: file as u32,
        line: line as u64,
        time: match forms >> 3 & 3 {
            0 => Time::Absent,
            1 => Time::Clock(nanos),
            2 => Time::Stamp { nanos, zone: Zone::Local((forms >> 16) as i32) },
            _ => Time::Stamp { nanos, zone: Zone::Offset((forms >> 16) as i32) },
        },
        number: field.map(|&(field, _)| (field, number as u32)),
        play: match PLAYS[(forms & 7) as usize] {
            Play::Stone(_, style) => Play::Stone(Point { x: x as i16, y: y as i16 }, style),
            other => other,
        },
        facts: facts as u32,
        extras: extras as u32,
    }
}

/// Writes seven bits a byte, lowest first. The eighth says that more follow.
#[inline]
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn take_number(bytes: &mut impl Iterator<Item = u8>) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = bytes.next()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(number)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_event() -> impl Strategy<Value = Event> {
        let time = prop_oneof![
            Just(Time::Absent),
            any::<i64>().prop_map(Time::Clock),
            any::<(i64, i32)>()
                .prop_map(|(nanos, it)| Time::Stamp { nanos, zone: Zone::Local(it) }),
            any::<(i64, i32)>()
                .prop_map(|(nanos, it)| Time::Stamp { nanos, zone: Zone::Offset(it) }),
        ];
        let play =
            (0..PLAYS.len(), any::<(i16, i16)>()).prop_map(|(place, (x, y))| match PLAYS[place] {
                Play::Stone(_, style) => Play::Stone(Point { x, y }, style),
                other => other,
            });
        let number = proptest::option::of((0..Field::ALL.len(), any::<u32>()));
        (any::<(u32, u64, u32, u32)>(), time, play, number).prop_map(
            |((file, line, facts, extras), time, play, number)| {
                let number = number.map(|(field, it)| (Field::ALL[field].0, it));
                Event { file, line, time, number, play, facts, extras }
            },
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn events_come_out_as_they_went_in(events in proptest::collection::vec(any_event(), 0..20)) {
            let mut track = Track::default();
            events.iter().for_each(|event| _ = track.push(event));
            prop_assert_eq!(Vec::from_iter(track.events()), events);
        }
    }
}
