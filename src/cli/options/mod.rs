pub mod flags;
mod resolve;
