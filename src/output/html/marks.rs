//! The marks of a game that are no finding, as the page's filter names them.

pub const FLAGGED: &str = "worth-a-look";
pub const CORRECTED: &str = "corrected";
pub const RULED: &str = "ruling";
pub const UNDECIDED: &str = "undecided";
pub const DUPLICATE: &str = "duplicate";
