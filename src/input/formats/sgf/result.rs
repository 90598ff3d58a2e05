//! The meaning of an `RE` property.

use crate::input::fields::Options;
use crate::input::fields::results::{self, meaning_among};
use crate::mirror::{Outcome, Player};
use crate::record::Record;

/// Puts a result into the record's claims. False if it says something that is not understood.
pub fn claim(record: &mut Record, written: &str, bye: Option<Player>, options: &Options) -> bool {
    let read = |record: &Record| results::read(written, &record.labels, bye, &options.result_words);
    if meaning_among(&options.result_words, written).is_some() {
        results::claim(record, read(record));
    } else if let Some(outcome) = outcome(written) {
        record.claims.outcome = Some(outcome);
    // Which of `1-0`'s sides is Black differs between tournaments, so only a bye's points are taken.
    } else if let Some(Ok(points)) =
        bye.filter(|_| !written.contains(['-', ':'])).map(|_| read(record))
    {
        results::claim(record, Ok(points));
    } else {
        return written == "?" || written.eq_ignore_ascii_case("void");
    }
    true
}

fn outcome(result: &str) -> Option<Outcome> {
    match result.as_bytes() {
        [b'B' | b'b', b'+', ..] => Some(Outcome::Win(Player::P1)),
        [b'W' | b'w', b'+', ..] => Some(Outcome::Win(Player::P2)),
        _ if ["0", "draw", "jigo"].iter().any(|draw| result.eq_ignore_ascii_case(draw)) => {
            Some(Outcome::Draw)
        }
        _ if ["和棋", "持碁", "무승부"].iter().any(|draw| result.contains(draw)) => {
            Some(Outcome::Draw)
        }
        // Before the sign for "lose", or Korean's for "contest", the sign for "win" means only "result".
        _ => {
            let (before, after) = result.split_once(['胜', '勝', '승'])?;
            last_colour(before).filter(|_| !after.starts_with(['负', '負', '부']))
        }
    }
}

/// The winner is the last colour before the sign for "win".
fn last_colour(words: &str) -> Option<Outcome> {
    words.chars().rev().find_map(|sign| match sign {
        '黑' | '黒' | '흑' => Some(Outcome::Win(Player::P1)),
        '白' | '백' => Some(Outcome::Win(Player::P2)),
        _ => None,
    })
}
