//! A line for each item: text, GitHub's workflow commands, or JSON Lines.

use super::item::{Item, Weight};
use crate::input::container_of;
use crate::output::rows::{Content, RowFormat, RowSink};
use crate::output::terminal::{Palette, Tone, safe};
use crate::verdict::Datum;

pub fn text(item: &Item, palette: Palette) -> String {
    let tone = if item.weight == Weight::Passes { Tone::Caution } else { Tone::Alarm };
    format!("{}{}: {}\n", safe(&item.prefix()), palette.paint(tone, item.name), safe(&item.message))
}

pub fn json(item: &Item) -> Vec<u8> {
    let mut line = Vec::new();
    RowFormat::JsonLines.write(item, &mut line);
    line
}

impl Content for Item {
    fn write(&self, row: &mut impl RowSink) {
        row.put("file", Datum::Text(self.file.as_deref()));
        row.put("line", Datum::Number(self.line));
        row.put("record", Datum::Number(self.record));
        row.put("id", Datum::Text(self.id.as_deref()));
        row.put("finding", Datum::Word(Some(self.name)));
        row.put("message", Datum::Text(Some(&self.message)));
    }
}

/// The runner hides an annotation's properties in the log, so the message repeats the place.
pub fn annotation(item: &Item) -> String {
    let escape = |text: &str| {
        safe(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let place = item.file.as_ref().map_or(String::new(), |file| {
        // The line of a member or a sheet is no line of the file in the repository.
        let (file, line) =
            container_of(file).map_or((file.as_str(), item.line), |container| (container, None));
        let file = escape(file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
        format!("file={file},{}", line.map_or(String::new(), |line| format!("line={line},")))
    });
    let level = if item.weight == Weight::Passes { "warning" } else { "error" };
    format!("::{level} {place}title={}::{}\n", item.name, escape(&item.sentence()))
}
