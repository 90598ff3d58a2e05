//! `--only` and `--keep`, which `report` and `export` share.

use clap::builder::TypedValueParser;

use crate::cli::options::one_of;
use crate::input::{Asker, Kept};
use crate::output::Selection;
use crate::problem::Finding;

#[derive(Debug, clap::Args)]
pub struct SelectionFlags {
    /// Keep only the games with one of these findings, or with a corrected result
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = only())]
    only: Vec<Only>,

    /// Carry further fields, columns or tags of the input through
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Only {
    Finding(Finding),
    Corrected,
}

fn only() -> impl TypedValueParser<Value = Only> {
    let findings = Finding::ALL.map(|finding| (finding.name(), Only::Finding(finding)));
    one_of(findings.into_iter().chain([("corrected", Only::Corrected)]).collect())
}

impl SelectionFlags {
    /// The names of `--keep` are the first that records keep, as their places are those of the kept columns.
    pub fn resolve(&self) -> (Selection, Kept) {
        let mut kept = Kept::default();
        self.keep.iter().for_each(|name| _ = kept.keep(name, Asker::Keep));
        let selection = Selection {
            only: Finding::ALL
                .into_iter()
                .filter(|&it| self.only.contains(&Only::Finding(it)))
                .collect(),
            corrected: self.only.contains(&Only::Corrected),
            kept_names: kept.names(Asker::Keep),
        };
        (selection, kept)
    }
}
