//! The benchmark's helpers: seeded batches, bots, and the plain program that the product is held against.

mod baseline;
mod bots;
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
        ["bots", size, games, p1, p2] => {
            bots::series(size.parse()?, games.parse()?, [p1, p2], &mut out)?
        }
        ["server"] => bots::server(&mut out)?,
        ["chess", games] => generate::chess(games.parse()?, &mut out)?,
        ["go", games] => generate::go(games.parse()?, &mut out)?,
        _ => {
            return Err(
                "usage: baseline FILE | jelmata SPELLING SIZE GAMES | chess GAMES | go GAMES | bots SIZE GAMES STYLE STYLE | server"
                    .into(),
            );
        }
    }
    Ok(out.flush()?)
}
