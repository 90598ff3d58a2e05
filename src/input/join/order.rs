//! Drops the resends among one id's lines, and puts the rest in an order that something witnesses.

use foldhash::HashMap;

use super::line::{Doubt, Line, Role, agrees};
use crate::input::fields::Order;
use crate::record::names;

/// Puts each file's lines oldest first and drops the resends. Returns whether timestamps order the lines: if so
/// they are in that order, and else in the order of their files.
pub fn arrange(lines: &mut Vec<Line>) -> bool {
    for of_a_file in lines.chunk_by_mut(is_one_file).filter(|it| it[0].source.is_newest_first()) {
        of_a_file.reverse();
    }
    let has_timestamps =
        |of_a_file: &[Line]| of_a_file.iter().any(|line| line.time.nanos().is_some());
    if has_timestamps(lines) {
        lines.sort_by_key(|line| line.source.seniority);
        drop_resends(lines);
    }
    let is_timed = lines.chunk_by(is_one_file).all(|of_a_file| {
        has_timestamps(of_a_file) && matches!(of_a_file[0].source.order(), None | Some(Order::Time))
    });
    if is_timed {
        sort_by_time(lines);
    } else {
        lines.sort_by_key(|line| line.source.sequence);
        lines.chunk_by_mut(is_one_sequence).for_each(doubt_falling_timestamps);
    }
    is_timed
}

pub fn is_one_sequence(one: &Line, other: &Line) -> bool {
    one.source.sequence.0 == other.source.sequence.0
}

fn is_one_file(one: &Line, other: &Line) -> bool {
    one.file == other.file
}

/// Whether turn numbers prove that these lines are one game in which nothing was taken back, whatever their order.
pub fn reads_by_numbers(lines: &[Line]) -> bool {
    let mut players = [None, None];
    let mut moves: Vec<&Line> = Vec::with_capacity(lines.len());
    let [mut start, mut end] = [None, None];
    for (at, line) in lines.iter().enumerate() {
        let is_new = at == 0 || !std::ptr::eq(lines[at - 1].facts, line.facts);
        let is_odd = match line.role {
            Role::Undo => true,
            Role::Start => start.replace(line).is_some(),
            Role::Result => end.replace(line).is_some(),
            _ => false,
        };
        if is_odd || (is_new && !agrees(&mut players, &line.facts.players, names::is_same)) {
            return false;
        }
        moves.extend(line.is_a_move().then_some(line));
    }
    moves.sort_by_key(|line| line.turn());
    let has_two_cells =
        |two: &[&Line]| two[0].turn() == two[1].turn() && !two[0].plays_like(two[1]);
    // The end of one game and the start of the next may be all that a log has of either.
    let [start, end] = [start, end].map(|line| line.and_then(|it| it.time.nanos()));
    moves.first().is_some_and(|first| first.turn().is_some())
        && !moves.windows(2).any(has_two_cells)
        && end.is_none_or(|end| start <= Some(end))
}

/// A line that has a timestamp and equals an earlier one counts once.
fn drop_resends(lines: &mut Vec<Line>) {
    // In nearly every game each timestamp is later than the one before.
    if lines.is_sorted_by(|one, next| one.time < next.time) {
        return;
    }
    let mut places = HashMap::default();
    let mut kept: Vec<Line> = Vec::with_capacity(lines.len());
    // Among the lines that are kept: the latest time in the file so far, and the places of the last undo and move.
    let (mut latest, mut last_undo, mut last_move) = ((0, i64::MIN), None, None);
    for mut line in lines.drain(..) {
        let first = line.time.nanos().map(|nanos| {
            latest = latest.max((line.source.seniority, nanos));
            *places.entry((nanos, line.event.facts, line.number, line.play)).or_insert(kept.len())
        });
        if let Some(first) = first.filter(|&first| first < kept.len()) {
            // Had time moved on since the first, this could be nothing but a resend.
            let may_be_real = kept[first].file == line.file && line.time.nanos() == Some(latest.1);
            let would_count = match line.role {
                Role::Undo => true,
                Role::Move => last_undo > Some(first),
                Role::Start => last_move > Some(first),
                _ => false,
            };
            if !(may_be_real && would_count) {
                continue;
            }
            line.doubt = Some(Doubt::MayBeResent);
        }
        last_undo = (line.role == Role::Undo).then_some(kept.len()).or(last_undo);
        last_move = line.is_a_move().then_some(kept.len()).or(last_move);
        kept.push(line);
    }
    *lines = kept;
}

fn sort_by_time(lines: &mut [Line]) {
    for of_a_file in lines.chunk_by_mut(is_one_file) {
        doubt_falling_timestamps(of_a_file);
        // A line with no timestamp stays beside its neighbour.
        let mut time = of_a_file.iter().map(|line| line.time).find(|it| it.nanos().is_some());
        for line in of_a_file {
            time = Some(line.time).filter(|it| it.nanos().is_some()).or(time);
            line.sort_time = time.unwrap_or_default();
        }
    }
    lines.sort_by_key(|line| line.sort_time.nanos());
    doubt_pairs(lines, Doubt::Tie, |one, next| {
        let is_tied = one.sort_time.nanos() == next.sort_time.nanos();
        match (one.source.span, next.source.span) {
            _ if is_one_file(one, next) => {
                is_tied && one.source.order().is_none() && !one.source.settles_ties()
            }
            (Some(own), Some(other)) if is_tied => own.1 > other.0 || own == other,
            _ => !one.sort_time.is_comparable_to(next.sort_time),
        }
    });
}

fn doubt_falling_timestamps(lines: &mut [Line]) {
    let mut latest: Option<(usize, i64)> = None;
    for at in 0..lines.len() {
        let line = &lines[at];
        let Some(nanos) =
            line.time.nanos().filter(|_| line.bears_on_order() && line.source.order().is_none())
        else {
            continue;
        };
        match latest {
            Some((before, latest)) if nanos < latest => {
                [before, at].into_iter().for_each(|it| lines[it].doubt = Some(Doubt::OutOfStep))
            }
            _ => latest = Some((at, nanos)),
        }
    }
}

/// Doubts both of any two neighbours that may stand the wrong way round.
fn doubt_pairs(lines: &mut [Line], doubt: Doubt, is_unsure: impl Fn(&Line, &Line) -> bool) {
    let mut previous = None;
    for at in 0..lines.len() {
        if lines[at].bears_on_order()
            && let Some(before) =
                previous.replace(at).filter(|&it| is_unsure(&lines[it], &lines[at]))
        {
            [before, at].into_iter().for_each(|it| lines[it].doubt = Some(doubt));
        }
    }
}
