//! Keeps the turns of earlier games, so that a message can say where two versions differ.
//!
//! They would double a run's memory, so past the first few megabytes they go to a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::record::{GoAction, Moves, Point};
use crate::verdict::Verdict;

const MAX_IN_MEMORY: usize = 4 << 20;

pub struct Store {
    /// `None` once it could not be written. The messages then say less, and no verdict changes.
    file: Option<SpooledTempFile>,
    len: u64,
}

/// One game as it was stored.
pub struct Stored {
    /// Its place in its file.
    pub record: u64,
    turns: Vec<u8>,
}

impl Store {
    pub fn new() -> Store {
        Store { file: Some(SpooledTempFile::new(MAX_IN_MEMORY)), len: 0 }
    }

    /// Returns the offset at which the bytes begin.
    pub fn append(&mut self, bytes: &[u8]) -> u64 {
        let offset = self.len;
        self.len += bytes.len() as u64;
        self.file.take_if(|file| {
            !bytes.is_empty()
                && file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)).is_err()
        });
        offset
    }

    pub fn read(&mut self, offset: u64) -> Option<Stored> {
        let file = self.file.as_mut()?;
        file.seek(SeekFrom::Start(offset)).and_then(|_| Stored::read(file)).ok()
    }
}

impl Stored {
    pub fn of(verdict: &Verdict) -> Option<Stored> {
        let mut bytes = Vec::new();
        write(verdict, &mut bytes);
        Stored::read(&mut &bytes[..]).ok()
    }

    fn read(from: &mut impl Read) -> io::Result<Stored> {
        let (mut record, mut len) = ([0; 8], [0; 4]);
        from.read_exact(&mut record).and_then(|()| from.read_exact(&mut len))?;
        let mut turns = vec![0; u32::from_le_bytes(len) as usize];
        from.read_exact(&mut turns)?;
        Ok(Stored { record: u64::from_le_bytes(record), turns })
    }

    /// Each turn, written as in the record that has these moves.
    pub fn names(&self, like: &Moves) -> Vec<String> {
        let cells = self.turns.as_chunks::<2>().0.iter();
        match like {
            Moves::Jelmata(moves) => {
                let point = |[x, y]: [u8; 2]| Point {
                    x: x.cast_signed().into(),
                    y: y.cast_signed().into(),
                };
                cells.map(|&cell| moves.spelling.name_point(point(cell))).collect()
            }
            Moves::Go(_) => {
                let letter = |place: u8| {
                    char::from(if place < 26 { b'a' + place } else { b'A' + place % 26 })
                };
                cells
                    .map(|&cell| {
                        if cell == PASS {
                            "a pass".to_owned()
                        } else {
                            cell.map(letter).iter().collect()
                        }
                    })
                    .collect()
            }
            Moves::Chess(_) => String::from_utf8_lossy(&self.turns)
                .split_terminator(' ')
                .map(str::to_owned)
                .collect(),
        }
    }
}

const PASS: [u8; 2] = [u8::MAX; 2];

/// Writes the game's place in its file, the length of its turns, and those.
#[inline]
pub fn write(verdict: &Verdict, out: &mut Vec<u8>) {
    out.extend(verdict.place.record.to_le_bytes());
    out.extend([0; 4]);
    let start = out.len();
    match &verdict.record.moves {
        Moves::Jelmata(moves) => {
            out.extend(moves.points.iter().flat_map(|it| [it.x as u8, it.y as u8]))
        }
        Moves::Go(moves) => {
            for action in &moves.actions {
                if let GoAction::Turn(_, cell) = action {
                    out.extend(cell.map_or(PASS, |it| [it.x, it.y]));
                }
            }
        }
        Moves::Chess(moves) => {
            for written in &moves.moves {
                out.extend_from_slice(written.trim_end_matches(['+', '#', '!', '?']).as_bytes());
                out.push(b' ');
            }
        }
    }
    let len = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&len.to_le_bytes());
}
