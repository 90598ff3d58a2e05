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
    #[error("cannot write {name}: {cause}", name = .0, cause = crate::problem::describe(.1))]
    Write(String, io::Error),
    #[error("this command does not write .{0} files; its formats are {1}")]
    NoSuchFormat(String, String),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
