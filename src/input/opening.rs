//! Opens a file as text, and finds out in which format to read it.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::fields::Options;
use super::formats::{self, InputFormat, table};
use super::search::{self, Shown, Wanted};
use super::source::{self, Body, Trust, Window};
use super::text;
use crate::problem::{Cause, Passed, Problem};

/// The options for one file.
#[derive(Clone, Default)]
pub struct FileOptions {
    pub format: Option<InputFormat>,
    pub encoding: Option<&'static Encoding>,
    pub fields: Arc<Options>,
}

pub struct Opened {
    pub window: Window,
    /// `None` leaves it to the content.
    pub format: Option<InputFormat>,
    /// The note on the lines before the window, if there are any.
    pub passed: Option<Problem>,
}

pub fn open(body: Body, trust: Trust, name: &str, options: &FileOptions) -> Result<Opened, Cause> {
    let is_on_trial = trust == Trust::ByContent;
    let unread = |why: Cause| if is_on_trial { why.unread() } else { why };
    let format = options.format.or(InputFormat::of_name(name));
    let is_a_log = format.is_none() && source::is_a_program_log(name);
    let again = body.try_clone();
    let mut window = open_head(body, trust, name, options, format)?;
    let opened = |window| Ok(Opened { window, format, passed: None });
    let is_blank = text::padding(window.head()) == window.head().len();
    let is_taken_on_trust =
        !is_on_trial && (format.is_some() || window.is_live || name == "-" || is_blank);
    if is_taken_on_trust || search::shown_by_head(&window, None, &options.fields) >= Shown::Facts {
        return opened(window);
    }

    // The search may pass lines that belong to the games which it finds, so those must be read again.
    let wanted = if is_a_log { Wanted::AnyJson } else { Wanted::Games };
    let mut encoding = options.encoding;
    let again = match again {
        None if !is_a_log => {
            encoding = window.encoding.map(|_| encoding_rs::UTF_8);
            let copy = Body::copy_of(&mut window).map_err(|error| unread(error.into()))?;
            window = reopen(copy.try_clone(), encoding).map_err(unread)?;
            Some(copy)
        }
        again => again,
    };
    let head_is_text = str::from_utf8(window.head()).is_ok_and(|text| !text.contains('\0'));
    let first_line = window.line;
    let found = search::search(&mut window, wanted, &options.fields)
        .map_err(|error| unread(error.into()))?;
    let passed = || {
        let count = Some(window.line - first_line).filter(|&count| count > 0)?;
        Some(
            Cause::PassedOver { what: Passed::LogLine, count, first: Vec::new() }
                .on_line(first_line),
        )
    };
    match found {
        Some(InputFormat::Json) if !is_a_log => Ok(Opened {
            window: reopen(again, encoding).map_err(unread)?,
            format: found,
            passed: None,
        }),
        Some(_) => Ok(Opened { passed: passed(), window, format: found }),
        None if !is_on_trial && !is_a_log => opened(reopen(again, encoding)?),
        None if head_is_text || is_a_log => Err(Passed::OtherFile.once()),
        None => Err(binary(name, trust)),
    }
}

fn reopen(body: Option<Body>, encoding: Option<&'static Encoding>) -> Result<Window, Cause> {
    let mut window = body.ok_or(Cause::UnknownFormat)?.open(encoding)?;
    window.skip(zeros)?;
    window.fill_head();
    Ok(window)
}

/// Rotation by `copytruncate` leaves as many NULs as the log had bytes.
fn zeros(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == 0).count()
}

/// Reads a file's head, and refuses what is no text of games. Of a live pipe it reads no more than it must.
pub fn open_head(
    body: Body,
    trust: Trust,
    name: &str,
    options: &FileOptions,
    format: Option<InputFormat>,
) -> Result<Window, Cause> {
    let unread = |why: Cause| if trust == Trust::ByContent { why.unread() } else { why };
    let mut window = body.open(options.encoding).map_err(|error| unread(error.into()))?;
    loop {
        let is_whole = window.fill_head();
        let head = window.head();
        if let len @ 1.. = zeros(head) {
            window.take(len);
            continue;
        }
        let is_only_zeros = head.is_empty() && window.offset > 0;
        match &window.failure {
            Some(cause) if head.is_empty() => return Err(unread(cause.clone())),
            _ if formats::is_baseline(head) => return Err(Passed::Baseline.once()),
            _ if formats::is_wide(head) => {
                return Err(Cause::NotUtf8 { table: None, is_wide: true });
            }
            _ if let Some(cause) = formats::stand_in(head) => {
                let could_hold_games = trust != Trust::ByContent
                    || cause != Cause::LfsPointer
                    || source::may_be_text_of_games(name);
                return Err(if could_hold_games {
                    cause.unread()
                } else {
                    Passed::OtherFile.once()
                });
            }
            _ if is_whole && (formats::is_binary(head) || is_only_zeros) => {
                return Err(binary(name, trust));
            }
            _ if is_whole => return Ok(window),
            _ => {}
        }
        // What has come through a pipe so far is enough only if nothing that follows could change how it is read.
        let is_a_table = format.or_else(|| formats::of_content(&window, &options.fields))
            == Some(InputFormat::Csv);
        if search::shown_by_head(&window, format, &options.fields) == Shown::Games
            && (!is_a_table || table::is_settled_by_its_first_row(&window, &options.fields))
        {
            return Ok(window);
        }
    }
}

fn binary(name: &str, trust: Trust) -> Cause {
    let is_a_log = |name: &str| InputFormat::of_name(name).is_some();
    match trust {
        Trust::ByContent if source::wraps_a_log(name, is_a_log) => {
            Cause::UnknownCompression.unread()
        }
        Trust::ByContent => Passed::OtherFile.once(),
        Trust::Named | Trust::ByName => Cause::Binary,
    }
}
