//! The benchmark's two helpers: seeded batches, and the plain program that the product is held against.

mod baseline;
mod generate;

use std::error::Error;
use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["baseline", path] => baseline::run(path, &mut out)?,
        ["jelmata", spelling, size, games] => {
            generate::jelmata(spelling, size.parse()?, games.parse()?, &mut out)?
        }
        ["chess", games] => generate::chess(games.parse()?, &mut out)?,
        ["go", games] => generate::go(games.parse()?, &mut out)?,
        _ => {
            return Err(
                "usage: baseline FILE | jelmata SPELLING SIZE GAMES | chess GAMES | go GAMES"
                    .into(),
            );
        }
    }
    Ok(out.flush()?)
}
