//! How a run ends.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    /// An invalid record or, in `check`, a finding that fails the run.
    Findings = 1,
    /// The audit is not whole.
    Trouble = 2,
}

/// What ends a run early, with exit code 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no input: name a file or folder, or pipe a log in")]
    NoInput,
    #[error("{0} is an input, and -o will not overwrite it")]
    OutputIsInput(String),
    #[error("{0} holds game records, and -o will not overwrite it")]
    OutputHoldsGames(String),
    #[error("{0} is {1}, and the output will not overwrite it")]
    OutputIsKept(String, &'static str),
    #[error(
        "{0} was changed while this run went on, so it was not updated; run this command again"
    )]
    BaselineChanged(String),
    #[error("cannot read {name}: {cause}", name = .0, cause = crate::problem::describe(.1))]
    Read(String, io::Error),
    #[error("there is no baseline {0}; create it with --update-baseline")]
    NoBaseline(String),
    #[error(
        "--update-baseline needs the file: give --baseline FILE, or baseline under [check] in the settings"
    )]
    NoBaselineNamed,
    #[error("{0}:{1}")]
    Baseline(String, crate::batch::baseline::BadBaseline),
    #[error("{0}: {1}")]
    Settings(crate::problem::Spot, String),
    #[error("cannot write {name}: {cause}", name = .0, cause = crate::problem::describe(.1))]
    Write(String, io::Error),
    #[error(
        "this command does not write .{0} files; its formats are {1}, and --format writes one under any name"
    )]
    NoSuchFormat(String, String),
    #[error("{0}")]
    Unanswerable(#[from] crate::problem::Cause),
    #[error(
        "--by {0} would make two columns of that name; name a key once, and a field that is named like a total with a capital"
    )]
    KeyTwice(String),
    #[error("--sort {0}: there is no such column; they are {1}")]
    NoSuchColumn(String, String),
    #[error("a workbook cannot be shown in a terminal; write it to a file, as with -o audit.xlsx")]
    WorkbookOnTerminal,
    #[error("a chart needs rows; name their key, as in --by date:month")]
    ChartWithNoKey,
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
