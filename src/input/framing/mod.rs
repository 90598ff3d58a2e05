mod block;
mod blocks;
mod framer;

pub use block::{BLOCK_BYTES, BLOCK_RECORDS, Block, Damage, Frame};
pub use blocks::Blocks;
pub use framer::{Dialect, Framer, LOOKAHEAD, Step};
