//! The kinds of record in a log of moves that nothing has explained.

use std::fmt;

use super::{Fact, Spot, counted, typed};

/// More than this many would bury the message.
const MAX_LISTED: usize = 12;

/// Each kind with its count and its first line, in the order of those lines.
#[derive(Clone, Debug, PartialEq)]
pub struct UnknownKinds(pub Vec<(Box<str>, u64, Spot)>);

impl UnknownKinds {
    /// `--kind` as it would be typed for the first of them.
    pub(super) fn first_option(&self) -> String {
        format!(
            "--kind {}",
            typed(&format!("{}=ACTION", self.0.first().map_or("", |(kind, ..)| kind)))
        )
    }
}

impl fmt::Display for UnknownKinds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (place, (kind, count, first)) in self.0.iter().take(MAX_LISTED).enumerate() {
            let name = if kind.is_empty() { "no kind".to_owned() } else { format!("\"{kind}\"") };
            write!(
                f,
                "{}{name} ({}, first at {first})",
                if place > 0 { ", " } else { "" },
                counted(*count, "record")
            )?;
        }
        match self.0.len().saturating_sub(MAX_LISTED) {
            0 => Ok(()),
            more => write!(f, " and {}", counted(more as u64, "other kind")),
        }
    }
}

impl Fact for UnknownKinds {
    fn published(&self) -> UnknownKinds {
        UnknownKinds(Vec::new())
    }
}
