//! What is passed over and only counted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passed {
    OtherFile,
    SecondPath,
}

impl Passed {
    /// A noun, and what follows it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Passed::OtherFile => ("file", "with no log's extension"),
            Passed::SecondPath => ("path", "to what another path has reached"),
        }
    }
}
