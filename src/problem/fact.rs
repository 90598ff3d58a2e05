//! Which of a cause's facts may be published.
//!
//! The page and the picture word a cause from its published facts. Every fact must have a type that is
//! listed here, and plain text is withheld, so a new cause shows nothing of the input unless it says so.

use std::fmt;
use std::sync::Arc;

use super::chess::Refusal;
use super::{Cause, Passed, Quoted, SizeFlaw, quoted};
use crate::mirror::Symmetries;

/// Stands where text is withheld.
pub const WITHHELD: &str = "…";

pub trait Fact {
    fn published(&self) -> Self;
}

/// Text that may be published: this program's own words, or a label, result or move that was read as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Public(Box<str>);

impl Public {
    pub fn new(text: impl fmt::Display) -> Public {
        Public(text.to_string().into())
    }
}

impl fmt::Display for Public {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub file: Arc<str>,
    pub line: u64,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Cause {
    /// The line of a file that its words name. A cause that is not listed publishes only the file's name.
    pub(super) fn spot_mut(&mut self) -> Option<&mut Spot> {
        match self {
            Cause::Duplicate { duplicate, .. } => Some(&mut duplicate.earlier),
            Cause::UnreadValues { place, .. } => Some(place),
            _ => None,
        }
    }
}

/// A path without its folders, which are nobody's business.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

macro_rules! published_whole {
    ($($kind:ty),*) => {
        $(impl Fact for $kind {
            fn published(&self) -> Self {
                Clone::clone(self)
            }
        })*
    };
}

published_whole!(bool, u8, u32, u64, usize, f64, &'static str);
published_whole!(Public, Passed, Refusal, SizeFlaw, Symmetries);

impl Fact for Quoted {
    fn published(&self) -> Self {
        quoted(WITHHELD)
    }
}

impl Fact for Box<str> {
    fn published(&self) -> Self {
        WITHHELD.into()
    }
}

impl Fact for Vec<String> {
    fn published(&self) -> Self {
        vec![WITHHELD.to_owned()]
    }
}

impl Fact for Spot {
    fn published(&self) -> Self {
        Spot { file: file_name(&self.file).into(), line: self.line }
    }
}

impl<T: Fact> Fact for Option<T> {
    fn published(&self) -> Self {
        self.as_ref().map(T::published)
    }
}

impl<T: Fact> Fact for Box<T> {
    fn published(&self) -> Self {
        Box::new(T::published(self))
    }
}

impl<A: Fact, B: Fact> Fact for (A, B) {
    fn published(&self) -> Self {
        (self.0.published(), self.1.published())
    }
}
