//! A row as a JSON object.

use super::sink::{Content, RowSink, needs_no_care, push_list, push_number};
use crate::verdict::{ColumnSink, Datum};

/// Every value is followed by a comma, and the closing brace takes the place of the last.
struct Object<'a>(&'a mut Vec<u8>);

#[inline]
pub fn write_object(content: &impl Content, out: &mut Vec<u8>) {
    out.push(b'{');
    content.write(&mut Object(out));
    out.pop();
    out.push(b'}');
}

impl ColumnSink for Object<'_> {
    #[inline(always)]
    fn put(&mut self, name: &'static str, datum: Datum) {
        self.word(name);
        self.value(datum);
    }
}

impl RowSink for Object<'_> {
    fn put_named(&mut self, name: &str, datum: Datum) {
        self.text(name);
        self.value(datum);
    }

    fn put_group<'t>(
        &mut self,
        name: &'static str,
        texts: impl Iterator<Item = (&'t str, Option<&'t str>)>,
    ) {
        self.word(name);
        self.push(":{");
        texts.for_each(|(key, text)| self.put_named(key, Datum::Text(text)));
        self.0.pop();
        self.push("},");
    }
}

impl Object<'_> {
    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn value(&mut self, datum: Datum) {
        self.0.push(b':');
        match datum {
            Datum::Text(Some(text)) => self.text(text),
            Datum::Word(Some(word)) => self.word(word),
            Datum::Symmetries(_) | Datum::Findings(_) => {
                self.0.push(b'[');
                push_list(datum, b"\"", b',', self.0);
                self.0.push(b']');
            }
            _ if push_number(datum, self.0) => {}
            _ => self.push("null"),
        }
        self.0.push(b',');
    }

    #[inline(always)]
    fn word(&mut self, word: &str) {
        self.0.push(b'"');
        self.push(word);
        self.0.push(b'"');
    }

    /// Also escapes what JSON allows but a terminal or a CI runner would obey.
    #[inline]
    fn text(&mut self, text: &str) {
        if needs_no_care(text) {
            return self.word(text);
        }
        let escaped = serde_json::Value::from(text).to_string();
        let mut rest = escaped.as_str();
        while let Some((at, sign)) = rest
            .char_indices()
            .find(|&(at, sign)| sign.is_control() || rest[at..].starts_with("##"))
        {
            self.push(&rest[..at]);
            self.push(&format!("\\u{:04x}", u32::from(sign)));
            rest = &rest[at + sign.len_utf8()..];
        }
        self.push(rest);
    }
}
