//! What is passed over and only counted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passed {
    OtherFile,
    SecondPath,
    Excluded,
    Link,
    LogLine,
    OtherEvent,
    IdWithNoGame,
    OtherRow,
    OtherSheet,
    Container,
    NoLogInside,
    Baseline,
    Result,
}

impl Passed {
    /// A noun, and what follows it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Passed::OtherFile => ("file", "with no game"),
            Passed::Excluded => ("path", "by --exclude"),
            Passed::Link => ("link", "inside an archive"),
            Passed::LogLine => ("line", "with no JSON record"),
            Passed::OtherEvent => ("record", "with no game's id and no move"),
            Passed::IdWithNoGame => ("id", "with no move and no player"),
            Passed::OtherRow => ("row", "of remarks or totals"),
            Passed::OtherSheet => ("sheet", "with no game"),
            Passed::Container => ("file", "by --containers=false"),
            Passed::NoLogInside => ("file", "with no log inside"),
            Passed::Baseline => ("baseline", "of accepted findings"),
            Passed::Result => ("result", "in words that are not known"),
            Passed::SecondPath => ("path", "to what another path has reached"),
        }
    }
}
