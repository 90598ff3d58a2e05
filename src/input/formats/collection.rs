//! The games of a PGN or SGF file. One that never ends is cut where the next plainly starts.

use std::io;

use super::parts::{Item, Records};
use crate::input::raw::{Damage, Raw};
use crate::input::source::Window;
use crate::limits::MAX_RECORD_BYTES;

const MIN_REACH: usize = 4096;
const CREDIT_PER_BYTE: usize = 8;

/// What stands at the start of some text, with its length.
#[derive(Clone, Copy)]
pub enum Piece {
    Gap(usize),
    Game(usize),
    /// A game that ends too early, because the next one starts here.
    Cut(usize),
    /// A game that cannot be followed to its end.
    Broken,
}

pub trait Bounds: Send {
    /// `None` if it does not end within the text. `is_last` is true if that reaches the end of the file.
    fn piece(&self, text: &[u8], is_last: bool) -> Option<Piece>;

    /// The first plausible start of a game after the one with which the text begins. Not 0.
    fn next_game(&self, text: &[u8]) -> Option<usize>;
}

pub struct Collection<B> {
    window: Window,
    bounds: B,
    /// How far games may still be followed in vain. Many may be open up to the same far place, and time must
    /// stay in proportion to the text.
    credit: usize,
}

impl<B: Bounds> Collection<B> {
    pub fn new(window: Window, bounds: B) -> Self {
        Collection { window, bounds, credit: 4 * MAX_RECORD_BYTES }
    }

    /// A game that is still open at `reach` is broken, once another starts.
    fn piece(bounds: &B, text: &[u8], is_last: bool, reach: usize) -> Option<Piece> {
        let views = std::iter::successors(Some(reach), |len| len.checked_mul(2));
        let nearby = views.take_while(|&len| len < text.len()).find_map(|len| {
            let is_followed = || bounds.next_game(&text[..len]).map(|_| Piece::Broken);
            bounds.piece(&text[..len], false).or_else(is_followed)
        });
        nearby.or_else(|| bounds.piece(text, is_last))
    }
}

impl<B: Bounds> Records for Collection<B> {
    fn next(&mut self) -> io::Result<Option<Item<'_>>> {
        let Collection { window, bounds, credit } = self;
        if !window.skip(|_| 0)? {
            return Ok(None);
        }
        let line = window.line;
        let reach = (*credit).max(MIN_REACH);
        let piece = window.look(|text, is_last| Self::piece(bounds, text, is_last, reach))?;
        if matches!(piece, None | Some(Piece::Broken)) {
            *credit = credit.saturating_sub(window.rest().len());
        }
        let len = match piece {
            Some(Piece::Gap(len)) => {
                window.take(len);
                return Ok(Some(Item::Other(None)));
            }
            Some(Piece::Game(len) | Piece::Cut(len)) => Some(len),
            _ => window
                .look(|text, is_last| bounds.next_game(text).or(is_last.then_some(text.len())))?,
        };
        *credit = credit.saturating_add(CREDIT_PER_BYTE * len.unwrap_or(0));
        Ok(Some(Item::Record(match len {
            Some(len) if len > MAX_RECORD_BYTES => {
                Raw::oversized(window.pass_oversized(|_| Some(len))?, line)
            }
            Some(len) if matches!(piece, Some(Piece::Game(_))) => {
                Raw::whole(window.take(len), line)
            }
            Some(len) => Raw::damaged(window.take(len), line, Damage::Cut),
            None => Raw::oversized(window.pass_oversized(|text| bounds.next_game(text))?, line),
        })))
    }

    fn line(&self) -> u64 {
        self.window.line
    }
}
