//! The terms in which a question is put: a [`Key`] for `--by`, and a [`Test`] of one for `--where`.

mod key;
mod number;
mod test;

pub use key::{Conventions, Doubts, Key};
pub use number::compare as compare_numbers;
pub use test::Test;
