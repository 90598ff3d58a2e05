//! The sizes past which input is refused.

use std::ops::RangeInclusive;

pub const JELMATA_SIZES: RangeInclusive<u8> = 2..=64;
/// The cells of the largest Jelmata board, and so the turns of the longest game.
pub const MAX_CELLS: usize = (*JELMATA_SIZES.end() as usize).pow(2);
pub const MAX_RECORD_BYTES: usize = 16 << 20;
pub const MAX_JSON_DEPTH: u32 = 128;
/// Far beyond any legal game, and a bound on the memory that one record can take.
pub const MAX_CHESS_TURNS: usize = 100_000;
