//! Deals out the work: a block of a large file, or a handful of small files.

use std::iter::Peekable;
use std::sync::Arc;

use crate::input::{Block, Entry, FileEnd, Found, LogFile, Reader, Walk};

/// Files up to this size are opened and read by the worker that audits them, in parallel.
const SMALL_FILE: u64 = 128 << 10;
const MAX_FILES: usize = 64;

pub enum Work {
    /// The worker's block now holds records of this file.
    Block(Arc<str>, Option<FileEnd>),
    Files(Vec<Entry>),
}

pub struct Feed<'a> {
    reader: &'a Reader,
    entries: Peekable<&'a mut Walk>,
    large: Option<(Arc<str>, LogFile)>,
}

impl<'a> Feed<'a> {
    pub fn new(walk: &'a mut Walk, reader: &'a Reader) -> Self {
        Feed { reader, entries: walk.peekable(), large: None }
    }

    pub fn next(&mut self, block: &mut Block) -> Option<Work> {
        if self.large.is_none() {
            let small = self.small_files();
            if !small.is_empty() {
                return Some(Work::Files(small));
            }
            let entry = self.entries.next()?;
            let name = entry.name.clone();
            match self.reader.open(entry) {
                Ok(log) => self.large = Some((name, log)),
                Err(cause) => {
                    return Some(Work::Files(vec![Entry { name, found: Found::Skipped(cause) }]));
                }
            }
        }
        let (file, source) = self.large.as_mut()?;
        let work = Work::Block(Arc::clone(file), source.fill(block));
        if matches!(work, Work::Block(_, Some(_))) {
            self.large = None;
        }
        Some(work)
    }

    fn small_files(&mut self) -> Vec<Entry> {
        let small_len = |entry: &Entry| match &entry.found {
            Found::Log(body) | Found::Sheet(body, _) => body.len.filter(|&len| len <= SMALL_FILE),
            Found::Other(_) | Found::Unreadable(_) | Found::Skipped(_) => Some(0),
        };
        let (mut files, mut bytes) = (Vec::new(), 0);
        while bytes < SMALL_FILE
            && files.len() < MAX_FILES
            && let Some(entry) = self.entries.next_if(|entry| small_len(entry).is_some())
        {
            bytes += small_len(&entry).unwrap_or(0);
            files.push(entry);
        }
        files
    }
}
