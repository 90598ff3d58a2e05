//! The games of a PGN or SGF file. One that never ends is cut where the next plainly starts.

use std::io;

use super::parts::{Item, Records};
use crate::input::raw::{Damage, Raw};
use crate::input::source::Window;
use crate::limits::MAX_RECORD_BYTES;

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
    /// The offset up to which a game has been followed in vain.
    open_until: u64,
}

impl<B: Bounds> Collection<B> {
    pub fn new(window: Window, bounds: B) -> Self {
        Collection { window, bounds, open_until: 0 }
    }

    /// Many games may be open up to the same place. Each is then followed only as far as the next one.
    fn piece_nearby(bounds: &B, text: &[u8], is_last: bool) -> Option<Piece> {
        let mut views = (12..).map(|power| 1 << power).take_while(|&len| len < text.len());
        let nearby = views.find_map(|len| {
            bounds
                .piece(&text[..len], false)
                .or_else(|| bounds.next_game(&text[..len]).map(Piece::Cut))
        });
        nearby.or_else(|| bounds.piece(text, is_last))
    }
}

impl<B: Bounds> Records for Collection<B> {
    fn next(&mut self) -> io::Result<Option<Item<'_>>> {
        let Collection { window, bounds, open_until } = self;
        if !window.skip(|_| 0)? {
            return Ok(None);
        }
        let line = window.line;
        let piece = match window.offset < *open_until {
            true => window.look(|text, is_last| Self::piece_nearby(bounds, text, is_last))?,
            false => window.look(|text, is_last| bounds.piece(text, is_last))?,
        };
        if piece.is_none() {
            *open_until = window.offset + window.rest().len() as u64;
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
