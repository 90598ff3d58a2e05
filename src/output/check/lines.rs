//! A line for each finding: plain text, GitHub's workflow commands, or JSON Lines.

use std::io::{self, Write};

use super::{Check, Item};
use crate::batch::Summary;
use crate::output::rows::{Row, RowFormat, Syntax, Value};
use crate::output::{Output, Palette, Tone, phrases, safe};
use crate::record::Unreadable;
use crate::verdict::{Trace, Verdict};

#[derive(Clone, Copy, Debug)]
pub enum CheckFormat {
    Text(Palette),
    GitHub,
    JsonLines,
}

impl Output for Check<CheckFormat> {
    type Part = Vec<u8>;
    type State = ();

    fn add(&self, part: &mut Vec<u8>, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        self.items(verdict).for_each(|item| self.format.write(&item, part));
    }

    fn end_file(&self, part: &mut Vec<u8>, file: &str, unreadable: Option<&Unreadable>) {
        if let Some(unreadable) = unreadable {
            self.format.write(&Item::unreadable(file, unreadable), part);
        }
    }

    fn write(&self, (): &mut (), part: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&part)
    }

    fn finish(&self, (): &mut (), summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        // Nobody opens the log of a step that passed, so there a warning needs an annotation.
        if let CheckFormat::GitHub = self.format {
            for warning in &summary.warnings.first {
                let place = warning.place.as_ref().map(|(file, line)| (file.as_str(), *line));
                let message = phrases::warning(warning);
                out.write_all(annotation("warning", place, "mirror-audit", &message).as_bytes())?;
            }
        }
        Ok(())
    }
}

impl CheckFormat {
    fn write(self, item: &Item, out: &mut Vec<u8>) {
        match self {
            CheckFormat::Text(palette) => {
                let finding = palette
                    .paint(if item.fails { Tone::Alarm } else { Tone::Caution }, item.finding);
                out.extend(
                    format!("{}: {finding}: {}\n", safe(&item.location()), safe(&item.message))
                        .bytes(),
                );
            }
            CheckFormat::GitHub => {
                let level = if item.fails { "error" } else { "warning" };
                let message = format!("{}: {}: {}", item.location(), item.finding, item.message);
                let place = Some((item.file, item.line));
                out.extend(annotation(level, place, item.finding, &message).bytes());
            }
            CheckFormat::JsonLines => {
                let mut row = Row::start(
                    RowFormat { syntax: Syntax::JsonLines, raw_text: true, on_terminal: false },
                    out,
                );
                row.put("file", Value::Text(Some(item.file)));
                row.put("line", Value::Number(item.line));
                row.put("record", Value::Number(item.record));
                row.put("id", Value::Text(item.id));
                row.put("finding", Value::Word(Some(item.finding)));
                row.put("message", Value::Text(Some(&item.message)));
                row.end();
            }
        }
    }
}

/// The runner hides an annotation's properties in the log, so the message repeats the place.
fn annotation(
    level: &str,
    place: Option<(&str, Option<u64>)>,
    title: &str,
    message: &str,
) -> String {
    let escape = |text: &str| {
        safe(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let place = place.map_or(String::new(), |(file, line)| {
        let file = escape(file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
        format!("file={file},{}", line.map_or(String::new(), |line| format!("line={line},")))
    });
    format!("::{level} {place}title={title}::{}\n", escape(message))
}
