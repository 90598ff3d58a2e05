//! What is passed over and only counted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passed {
    OtherFile,
    SecondPath,
    Excluded,
    Link,
    LogLine,
    OtherEvent,
}

impl Passed {
    /// A noun, and what follows it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Passed::OtherFile => ("file", "with no log's extension"),
            Passed::Excluded => ("path", "by --exclude"),
            Passed::Link => ("link", "inside an archive"),
            Passed::LogLine => ("line", "with a timestamp and no JSON"),
            Passed::OtherEvent => ("record", "with no game's id and no move"),
            Passed::SecondPath => ("path", "to what another path has reached"),
        }
    }
}
