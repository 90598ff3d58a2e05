//! What is passed over and only counted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passed {
    OtherFile,
    SecondPath,
    Excluded,
    Link,
}

impl Passed {
    /// A noun, and what follows it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Passed::OtherFile => ("file", "with no log's extension"),
            Passed::Excluded => ("path", "by --exclude"),
            Passed::Link => ("link", "inside an archive"),
            Passed::SecondPath => ("path", "to what another path has reached"),
        }
    }
}
