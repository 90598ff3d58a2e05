//! `suite`: games with their right answers, for testing an engine.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::console::Console;
use crate::cli::destination::Destination;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::format_of;
use crate::cli::staged::Staged;
use crate::games::jelmata::Game;
use crate::input::Reader;
use crate::limits::{JELMATA_SIZES, MAX_CELLS, MAX_RECORD_BYTES};
use crate::mirror::{Symmetries, Symmetry};
use crate::suite::{self, Case, Rule};

const EXAMPLES: &str = "\
Examples:
  mirror-audit suite -o suite.jsonl          odd, even and large boards
  mirror-audit suite --size 5,6              only the boards that your engine plays
  mirror-audit suite --pairs 4 --symmetries vertical,horizontal";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the JSON Lines to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The output format, which an extension other than .jsonl needs
    #[arg(long, hide_short_help = true)]
    format: Option<SuiteFormat>,

    /// The board sizes, each with every kind of game [default: several from 2 to 64]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = size)]
    size: Vec<u8>,

    /// Mirrored opening pairs that forfeit the game
    #[arg(long, value_name = "N", default_value_t = Game::FORFEIT_PAIRS, value_parser = pairs)]
    pairs: NonZeroU32,

    /// Count only these symmetries [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = symmetry())]
    symmetries: Vec<Symmetry>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum SuiteFormat {
    #[default]
    Jsonl,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Error> {
    args.format.map_or_else(|| format_of(args.output.as_deref()), Ok)?;
    let listed = Symmetries::from_iter(args.symmetries.iter().copied());
    let symmetries = if listed.is_empty() { Symmetries::ALL } else { listed };
    let rule = Rule { pairs: args.pairs, symmetries };
    let cases: Vec<Case> = suite::cases(&args.size, rule).collect();
    match args.output.as_deref() {
        Some(path) if holds_a_suite(path) => replace(path, &cases)
            .map_err(|error| Error::Write(path.display().to_string(), error))?,
        path => deliver(path, &cases)?,
    }
    if !cases.iter().any(Case::is_forfeit) {
        console.warn(&format!(
            "no game trips the rule, as these boards have no room for {} mirrored pairs; \
             give a larger --size or fewer --pairs",
            args.pairs
        ));
    }
    Ok(Exit::Clean)
}

/// A destination refuses to replace a file of games, but one that is a suite from end to end can be written again.
fn holds_a_suite(path: &Path) -> bool {
    let is_all_suite = || {
        let mut file = BufReader::new(File::open(path)?);
        let mut line = Vec::new();
        while file.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            if !line.trim_ascii().is_empty() && !Case::is_written_as(&line) {
                return Ok(false);
            }
            line.clear();
        }
        io::Result::Ok(true)
    };
    path.is_file() && is_all_suite().is_ok_and(|is_all| is_all)
}

fn replace(path: &Path, cases: &[Case]) -> io::Result<()> {
    let staged = Staged::new(path)?;
    write(cases, &mut BufWriter::new(&staged.file))?;
    staged.replace()
}

fn deliver(path: Option<&Path>, cases: &[Case]) -> Result<(), Error> {
    let mut destination = Destination::open(path, &Reader::scope(Vec::new()), &Reader::default())?;
    match write(cases, &mut destination.writer) {
        Ok(()) => destination.commit(),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(destination.error(error)),
    }
}

fn write(cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    cases.iter().try_for_each(|case| case.write(out))?;
    out.flush()
}

fn size(typed: &str) -> Result<u8, String> {
    let size = typed.trim().parse().ok().filter(|size| JELMATA_SIZES.contains(size));
    size.ok_or(format!("give a size from {} to {}", JELMATA_SIZES.start(), JELMATA_SIZES.end()))
}

fn pairs(typed: &str) -> Result<NonZeroU32, String> {
    let most = MAX_CELLS / 2;
    let pairs = typed.parse().ok().filter(|pairs: &NonZeroU32| pairs.get() as usize <= most);
    pairs.ok_or(format!("give a number from 1 to {most}, which fill the largest board"))
}

fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.map(Symmetry::name)).try_map(|name| name.parse())
}
