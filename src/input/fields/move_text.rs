//! Moves written as text: `a2 b1`, `0,1 1,0`, `(0, 1); (1, 0)`, `1. a2 b1 2. b4 d2`.
//!
//! Brackets round the whole list and quotes round a move are allowed too, as Python and PostgreSQL
//! print lists that way, and so are NumPy's `[[0 1] [1 0]]` and `array([0, 1])`.

use super::move_list::MoveList;
use crate::problem::Cause;
use crate::record::{Coordinates, GivingUp, Point, Style};

pub fn read(text: &str, list: &mut MoveList, coordinates: Coordinates) {
    let has_calls = text.contains('(') && (text.contains("array(") || text.contains("np."));
    let bare = has_calls.then(|| without_numpy_calls(text));
    let mut rest = unwrapped(bare.as_deref().unwrap_or(text), coordinates);
    list.points.reserve(rest.len().min(12_000) / 3 + 1);
    while list.fault.is_none() {
        rest = read_fast(rest, list, coordinates);
        if let Some(after) = rest.strip_prefix(is_separator) {
            rest = after;
            continue;
        }
        if rest.is_empty() {
            return;
        }
        rest = match take_move_number(rest, list).or_else(|| take_move(rest, list, coordinates)) {
            Some(rest) => rest,
            None => {
                return list.fail_to_read(rest.split(char::is_whitespace).next().unwrap_or(rest));
            }
        };
    }
}

/// Adds the moves at the start of `text` while they are of the commonest kind: `a2` or `0,1`, and a space.
#[inline]
fn read_fast<'a>(text: &'a str, list: &mut MoveList, coordinates: Coordinates) -> &'a str {
    if list.given_up.is_some() || coordinates.cell_index {
        return text;
    }
    let names = short_names(text.as_bytes(), &mut list.points, |&[letter, digit, gap]| {
        (letter, digit, gap == b' ')
    });
    if names > 0 {
        list.style = Style::Name;
    }
    let mut rest = &text.as_bytes()[names..];
    if names > 0 && rest.len() == 2 {
        rest =
            &rest[short_names(rest, &mut list.points, |&[letter, digit]| (letter, digit, true))..];
    }
    while let [x @ b'0'..=b'9', b',', y @ b'0'..=b'9', b' ', ref tail @ ..] = *rest {
        list.push_numbers((x - b'0').into(), (y - b'0').into(), Style::Pair, coordinates);
        rest = tail;
    }
    &text[text.len() - rest.len()..]
}

/// Reads text that must be exactly one move.
pub fn read_one(text: &str, list: &mut MoveList, coordinates: Coordinates) {
    let before = list.points.len();
    if take_move(text, list, coordinates) != Some("") {
        list.points.truncate(before);
        list.fail_to_read(text);
    }
}

pub fn giving_up(word: &str) -> Option<GivingUp> {
    let is = |known: &str| word.eq_ignore_ascii_case(known);
    let resigns = ["resign", "resigns", "resigned"].into_iter().any(is);
    resigns.then_some(GivingUp::Resignation).or(is("timeout").then_some(GivingUp::Timeout))
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ',' | ';' | '|' | '\'' | '"')
}

fn closer(opener: u8) -> Option<char> {
    match opener {
        b'(' => Some(')'),
        b'[' => Some(']'),
        b'{' => Some('}'),
        _ => None,
    }
}

/// The inside of the brackets round a whole list, if the first bracket does not open a pair.
fn unwrapped(text: &str, coordinates: Coordinates) -> &str {
    let inside =
        text.bytes().next().and_then(closer).and_then(|closer| text[1..].strip_suffix(closer));
    inside
        .filter(|inside| coordinates.cell_index || take_number(inside.trim_start()).is_none())
        .unwrap_or(text)
}

/// `[np.int64(4)]` and `array([4], dtype=int8)` become `[4]`.
fn without_numpy_calls(mut text: &str) -> String {
    // For each open bracket, whether it belongs to such a call.
    let (mut bare, mut open) = (String::new(), Vec::new());
    while let Some(at) = text.find(['(', ')']) {
        let (before, bracket) = (&text[..at], &text[at..=at]);
        let name = before
            .rsplit(|it: char| !it.is_ascii_alphanumeric() && !"._".contains(it))
            .next()
            .unwrap_or_default();
        if bracket == "(" {
            let is_call = name == "array" || name.starts_with("np.");
            open.push(is_call);
            bare += if is_call { &before[..at - name.len()] } else { &text[..=at] };
        } else if open.pop() == Some(true) {
            bare += before
                .split_once("dtype=")
                .map_or(before, |(values, _)| values.trim_end().trim_end_matches(','));
        } else {
            bare += &text[..=at];
        }
        text = &text[at + 1..];
    }
    bare + text
}

/// Checks the `12.` at the start of `text`, and returns what follows it.
fn take_move_number<'a>(text: &'a str, list: &mut MoveList) -> Option<&'a str> {
    let dots = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let (digits, rest) = (&text[..text.len() - dots.len()], dots.trim_start_matches('.'));
    if digits.is_empty() || rest.len() == dots.len() || take_number(rest).is_some() {
        return None;
    }
    if !list.numbers.count_in_text(digits.parse().unwrap_or(u32::MAX), list.points.len()) {
        list.fail(Cause::MovesOutOfOrder { field: None });
    }
    Some(rest)
}

/// Adds the move at the start of `text`, and returns what follows it.
fn take_move<'a>(text: &'a str, list: &mut MoveList, coordinates: Coordinates) -> Option<&'a str> {
    let first = text.bytes().next()?;
    if first.is_ascii_alphabetic() {
        let (word, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        match name(word.as_bytes()) {
            Some(point) => list.push(point, Style::Name),
            None => list.give_up(giving_up(word)?),
        }
        return Some(rest);
    }
    let closer = closer(first);
    if coordinates.cell_index && closer.is_none() {
        let (number, rest) = take_number(text)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(is_separator))?;
        list.push_cell_number(number, coordinates);
        return Some(rest);
    }
    let (x, rest) = take_number(if closer.is_some() { text[1..].trim_start() } else { text })?;
    let spaced = Some(rest).filter(|it| closer.is_some() && it.starts_with(' '));
    let gap = rest.trim_start().strip_prefix(',').or(spaced)?;
    let (y, rest) = take_number(gap.trim_start())?;
    let rest = match closer {
        Some(closer) => rest.trim_start().strip_prefix(closer)?,
        None if ends_bare_pair(gap, rest) => rest,
        None => return None,
    };
    list.push_texts(x, y, Style::Pair, coordinates);
    Some(rest)
}

/// `0,1, 1,0` is two pairs, but nothing says so of `0,1,1,0` or `0, 1, 1, 0`.
fn ends_bare_pair(gap: &str, rest: &str) -> bool {
    match rest.strip_prefix(',') {
        Some(next) => {
            next.is_empty()
                || (next.starts_with(char::is_whitespace) && !gap.starts_with(char::is_whitespace))
        }
        None => rest.is_empty() || rest.starts_with(is_separator),
    }
}

fn take_number(text: &str) -> Option<(&str, &str)> {
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == '.');
    unsigned
        .starts_with(|sign: char| sign.is_ascii_digit())
        .then(|| text.split_at(text.len() - rest.len()))
}

/// `a2`: one or two letters for the column, and the row from 1.
#[inline]
pub fn name(word: &[u8]) -> Option<Point> {
    let (letters, digits) =
        word.split_at(word.iter().take_while(|sign| sign.is_ascii_alphabetic()).count());
    if !(1..=2).contains(&letters.len())
        || !(1..=4).contains(&digits.len())
        || !digits.iter().all(u8::is_ascii_digit)
    {
        return None;
    }
    let column = letters.iter().fold(0, |sum, letter| sum * 26 + i16::from(letter & 0x1f));
    let row = digits.iter().fold(0, |sum, digit| sum * 10 + i16::from(digit - b'0'));
    Some(Point { x: column - 1, y: row - 1 })
}

/// Adds the names of one letter and one digit that open `text`, each in `N` bytes, and returns their
/// length. `split` gives the letter, the digit and whether the other bytes are as they should be.
#[inline]
pub fn short_names<const N: usize>(
    text: &[u8],
    points: &mut Vec<Point>,
    split: impl Fn(&[u8; N]) -> (u8, u8, bool),
) -> usize {
    let (items, _) = text.as_chunks::<N>();
    let numbers = |(letter, digit, _): (u8, u8, bool)| {
        ((letter | 0x20).wrapping_sub(b'a'), digit.wrapping_sub(b'1'))
    };
    let is_name = |parts: (u8, u8, bool)| parts.2 && matches!(numbers(parts), (0..26, 0..9));
    let count = items.iter().map(&split).take_while(|&parts| is_name(parts)).count();
    points.extend(
        items[..count]
            .iter()
            .map(&split)
            .map(numbers)
            .map(|(x, y)| Point { x: x.into(), y: y.into() }),
    );
    count * N
}
