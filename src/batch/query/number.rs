//! Numbers in text. Whole numbers are exact at any length, as scores are.

use std::cmp::Ordering;
use std::fmt::Write;

use num_bigint::BigUint;

/// A longer text is no number, so that none takes long to convert. No score comes near it.
const MAX_DIGITS: usize = 2000;

fn is_whole(text: &str) -> bool {
    (1..=MAX_DIGITS).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn approximate(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite() || is_whole(text))
}

pub fn is_number(text: &str) -> bool {
    approximate(text).is_some()
}

/// `None` unless both are numbers.
pub fn compare(one: &str, other: &str) -> Option<Ordering> {
    if is_whole(one) && is_whole(other) {
        let [one, other] = [one, other].map(|digits| digits.trim_start_matches('0'));
        return Some((one.len(), one).cmp(&(other.len(), other)));
    }
    approximate(other).and_then(|other| approximate(one)?.partial_cmp(&other))
}

/// Bands of one width, from 0 in both directions.
#[derive(Clone, Copy, Debug)]
pub struct Bands {
    width: f64,
    whole_width: Option<u64>,
    decimals: usize,
}

impl Bands {
    pub fn new(width: &str) -> Option<Bands> {
        let (whole, fraction) = width.split_once('.').unwrap_or((width, ""));
        let is_plain = is_whole(&format!("{whole}{fraction}"));
        Some(Bands {
            width: width.parse().ok().filter(|&width: &f64| is_plain && width.is_normal())?,
            whole_width: width.parse().ok(),
            decimals: fraction.len(),
        })
    }

    /// Writes the lower bound of a number's band. `None` if the text is no number.
    pub fn write_bound(&self, text: &str, out: &mut String) -> Option<()> {
        match (self.whole_width, text.parse::<u64>()) {
            (Some(width), Ok(number)) => {
                out.push_str(itoa::Buffer::new().format(number - number % width))
            }
            (Some(width), _) if is_whole(text) => {
                _ = write!(out, "{}", text.parse::<BigUint>().ok()? / width * width)
            }
            _ => {
                // In binary 0.3 / 0.1 is a hair under 3.
                let bound = (approximate(text)? / self.width + 1e-9).floor() * self.width;
                bound.is_finite().then(|| _ = write!(out, "{bound:.*}", self.decimals))?;
            }
        }
        Some(())
    }
}
