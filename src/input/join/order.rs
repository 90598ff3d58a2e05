//! Puts one id's events oldest first.

use jiff::civil::{DateTime, Time};
use jiff::{SignedDuration, Timestamp};

use super::event::Event;
use crate::record::date::{Date, DateOrder};

const EPOCH: DateTime = jiff::civil::datetime(1970, 1, 1, 0, 0, 0, 0);
/// A moment from here on is a date. An earlier one may as well be what a player's clock shows.
const FIRST_DATE: u64 = 100_000_000_000;

/// A number that rises with a record's time, by about 1,000 a second.
pub fn moment(written: &str) -> Option<u64> {
    if let Ok(number) = written.parse::<f64>() {
        return Some(if number < 1e15 { 1000.0 * number } else { number } as u64);
    }
    let in_utc = || written.parse::<Timestamp>().ok().map(Timestamp::as_duration);
    let local = || Some(written.parse::<DateTime>().ok()?.duration_since(EPOCH));
    let of_day = || {
        let time: Time =
            written.split_whitespace().find(|word| word.contains(':'))?.parse().ok()?;
        Some(time.duration_since(Time::midnight()))
    };
    // Within a game either reading of `03/04/2026` gives the same order.
    let in_another_form = || {
        let whole_seconds = Date::read(written, Some(DateOrder::DayFirst)).ok()?.moment()?;
        let fraction = of_day().map_or(0, |time| time.subsec_millis());
        Some(whole_seconds.duration_since(EPOCH) + SignedDuration::from_millis(fraction.into()))
    };
    let since: SignedDuration = in_utc().or_else(local).or_else(in_another_form).or_else(of_day)?;
    since.as_millis().try_into().ok()
}

pub fn oldest_first(events: &mut [Event]) {
    let plainly_follows = |one: &Event, next: &Event| {
        is_one_file(one, next) && next.is_a_move() && !next.is_a_start() && one.turn < next.turn
    };
    // Most ids have only numbered moves, in order.
    if events.is_sorted_by(plainly_follows) {
        return;
    }
    // A tar archive cannot give a rotated log's files in their order.
    let age = |event: &Event| (event.file.log, event.file.origin.age);
    let is_misplaced = |two: &[Event]| {
        age(&two[0]) > age(&two[1]) && two[0].file.origin.log == two[1].file.origin.log
    };
    if events.windows(2).any(is_misplaced) {
        events.sort_by_key(age);
    }
    // One file of a rotation may hold too little of a game to show its order, so the whole log decides.
    let is_one_log = |one: &Event, other: &Event| {
        is_one_file(one, other) || one.file.origin.log == other.file.origin.log
    };
    for of_a_log in events.chunk_by_mut(is_one_log) {
        if is_newest_first(of_a_log) {
            of_a_log.chunk_by_mut(is_one_file).for_each(<[Event]>::reverse);
        }
    }
}

fn is_one_file(one: &Event, other: &Event) -> bool {
    one.file_place == other.file_place
}

fn is_newest_first(events: &[Event]) -> bool {
    let oldest_file = events.chunk_by(is_one_file).next().unwrap_or_default();
    let (Some(first), Some(last)) = (oldest_file.first(), oldest_file.last()) else { return false };
    let by_time = Trend::of(events, |event| event.moment);
    let is_dated = moves(events).next().is_some_and(|event| event.moment >= Some(FIRST_DATE));
    if is_dated && by_time.falls + by_time.rises > 0 {
        return by_time.falls > by_time.rises;
    }
    let mut opening = oldest_file.iter().take_while(|event| !event.is_a_move());
    if oldest_file.len() > 1 && opening.any(Event::is_a_start) {
        return last.moment >= Some(FIRST_DATE) && first.moment > last.moment;
    }
    let by_turn = Trend::of(events, |event| event.turn.map(u64::from));
    let ends_with_its_start =
        last.is_a_start() && (first.about.has_result || last.moment < first.moment);
    (by_time.falls > 0 && by_time.rises == 0)
        || (by_turn.falls > by_turn.rises && skips_a_turn(events))
        || (ends_with_its_start && by_turn.rises + by_time.rises == 0)
}

fn moves<'e, 'a>(events: &'e [Event<'a>]) -> impl Iterator<Item = &'e Event<'a>> {
    events.iter().filter(|event| event.is_a_move())
}

/// Undos, resends and rematches make the turns fall, but none of them makes one come before its time.
fn skips_a_turn(events: &[Event]) -> bool {
    let mut highest = 0_u32;
    moves(events).filter_map(|event| event.turn).any(|turn| {
        let is_early = turn.saturating_sub(highest) > 1;
        highest = highest.max(turn);
        is_early
    })
}

/// How often a move's number is above the one before it in its file, and how often below.
#[derive(Default)]
struct Trend {
    rises: usize,
    falls: usize,
}

impl Trend {
    fn of(events: &[Event], number_of: impl Fn(&Event) -> Option<u64>) -> Trend {
        let mut trend = Trend::default();
        for of_a_file in events.chunk_by(is_one_file) {
            let mut numbers = moves(of_a_file).filter_map(&number_of);
            let mut before = numbers.next().unwrap_or_default();
            for number in numbers {
                trend.rises += usize::from(number > before);
                trend.falls += usize::from(number < before);
                before = number;
            }
        }
        trend
    }
}
