//! The sizes past which input is refused.

use std::ops::RangeInclusive;

pub const JELMATA_SIZES: RangeInclusive<u8> = 2..=64;
/// The cells of the largest Jelmata board, and so the turns of the longest game.
pub const MAX_CELLS: usize = (*JELMATA_SIZES.end() as usize).pow(2);
pub const MAX_RECORD_BYTES: usize = 16 << 20;
/// Archives and workbooks inside one another, with the outermost.
pub const MAX_CONTAINER_DEPTH: usize = 3;
/// What a workbook may unpack to, and the size of a zip that must be copied before it can be read.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;
/// The table of an `.xlsx` workbook's texts, which is held whole.
pub const MAX_SHARED_TEXT_BYTES: u64 = 192 << 20;
/// The rectangles round the cells of an `.xls` workbook's sheets, which are held whole.
pub const MAX_XLS_CELLS: usize = 2_500_000;
/// Far beyond any legal game, and a bound on the memory that one record can take.
pub const MAX_CHESS_TURNS: usize = 100_000;
/// The games that are compared for duplicates, at about 60 bytes each.
pub const MAX_GAMES_COMPARED: usize = 100_000_000;
