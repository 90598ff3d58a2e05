//! The keys or columns that a reader saw and could not use.

use std::fmt;

use super::{Fact, WITHHELD, clipped};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(Box<str>);

impl Keys {
    /// More than this many would bury the message.
    pub const MAX: usize = 20;

    pub fn new(names: &[impl AsRef<str>]) -> Keys {
        let mut listed: Vec<_> =
            names.iter().take(Keys::MAX).map(|name| clipped(name.as_ref())).collect();
        listed.extend((names.len() > Keys::MAX).then_some(WITHHELD.into()));
        Keys(listed.join(", ").into())
    }
}

/// In brackets after a space, or nothing if there are none.
impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { write!(f, " (found: {})", self.0) }
    }
}

impl Fact for Keys {
    fn published(&self) -> Keys {
        Keys::default()
    }
}
