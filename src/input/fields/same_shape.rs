//! Reads moves that are written exactly like the one before them, but for their two numbers.
//!
//! A program writes every move of a list the same way, so one move that has been read with care
//! shows what the bytes round the numbers of the others must be.

use std::ops::Range;

use crate::record::Point;

/// Up to 16 bytes that are compared in one step.
#[derive(Clone, Copy)]
struct Literal {
    bytes: u128,
    mask: u128,
    len: usize,
}

impl Literal {
    #[inline]
    fn new(text: &[u8], span: Range<usize>) -> Option<Literal> {
        let len = Some(span.len()).filter(|len| (1..=16).contains(len))?;
        let mask = u128::MAX >> (128 - 8 * len);
        Some(Literal {
            bytes: u128::from_le_bytes(*text.get(span.start..)?.first_chunk()?) & mask,
            mask,
            len,
        })
    }

    #[inline]
    fn matches(self, chunk: &[u8; 16]) -> bool {
        u128::from_le_bytes(*chunk) & self.mask == self.bytes
    }
}

/// Where a move and its numbers stand. It reaches to the start of the next move.
pub struct Model {
    pub whole: Range<usize>,
    pub numbers: [Range<usize>; 2],
}

/// Adds the two numbers of each move after the model, in the order in which they are written.
/// Returns the offset of the first move that is unlike it, or too near the end of the text.
#[inline]
pub fn read(text: &[u8], model: &Model, points: &mut Vec<Point>) -> usize {
    let at = single_digits(text, model, points).unwrap_or(model.whole.end);
    any_digits(text, at, model, points).unwrap_or(at)
}

/// On boards up to 10×10 all moves have the same length.
#[inline(never)]
fn single_digits(text: &[u8], model: &Model, points: &mut Vec<Point>) -> Option<usize> {
    let mut shape = Literal::new(text, model.whole.clone())
        .filter(|_| model.numbers.iter().all(|it| it.len() == 1))?;
    let [first, second] = [0, 1].map(|which| (model.numbers[which].start - model.whole.start) % 16);
    // The high half of a digit is that of any other. Its low half is checked as it is read.
    shape.mask &= !(0x0f << (8 * first) | 0x0f << (8 * second));
    shape.bytes &= shape.mask;
    let (before, mut rest) = (points.len(), &text[model.whole.end..]);
    points.resize(points.capacity(), Point { x: 0, y: 0 });
    let mut count = 0;
    for point in &mut points[before..] {
        let Some(chunk) = rest.first_chunk().filter(|chunk| shape.matches(chunk)) else { break };
        let (x, y) = (chunk[first] & 0x0f, chunk[second] & 0x0f);
        if x.max(y) > 9 {
            break;
        }
        (*point, rest, count) =
            (Point { x: x.into(), y: y.into() }, &rest[shape.len.min(16)..], count + 1);
    }
    points.truncate(before + count);
    Some(text.len() - rest.len())
}

#[inline]
fn any_digits(text: &[u8], mut at: usize, model: &Model, points: &mut Vec<Point>) -> Option<usize> {
    /// Room for three literals and two numbers.
    const WINDOW: usize = 64;
    text.get(at + WINDOW)?;
    let [first, second] = &model.numbers;
    let head = Literal::new(text, model.whole.start..first.start)?;
    let middle = Literal::new(text, first.end..second.start)?;
    let tail = Literal::new(text, second.end..model.whole.end)?;
    while let Some(window) = text[at..].first_chunk::<WINDOW>() {
        let stands = |literal: Literal, at: usize| {
            window[at..].first_chunk().is_some_and(|it| literal.matches(it))
        };
        let (x, after_x, x_is_good) = number(window, head.len);
        let (y, after_y, y_is_good) = number(window, after_x + middle.len);
        if !(x_is_good
            & y_is_good
            & stands(head, 0)
            & stands(middle, after_x)
            & stands(tail, after_y))
        {
            break;
        }
        points.push(Point { x, y });
        at += after_y + tail.len;
    }
    Some(at)
}

/// One or two digits, where they end, and whether they are a JSON number. Which of the two it is
/// cannot be foreseen, so there is no branch on it.
#[inline]
fn number(window: &[u8; 64], at: usize) -> (i16, usize, bool) {
    let [first, second] = [at, at + 1].map(|at| window[at % 64].wrapping_sub(b'0'));
    let has_two = second < 10;
    let value = std::hint::select_unpredictable(
        has_two,
        10 * i16::from(first) + i16::from(second),
        first.into(),
    );
    (
        value,
        at + 1 + usize::from(has_two),
        first.wrapping_sub(u8::from(has_two)) < 10 - u8::from(has_two),
    )
}
