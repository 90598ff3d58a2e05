//! Turns SGF values into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, ISO_2022_JP};

use crate::input::text;
use crate::record::Text;

/// The charset that a `CA` value names. SGF's own signs must be ASCII in it, as they are between
/// the escapes of ISO-2022-JP.
pub fn named(label: &[u8]) -> Option<&'static Encoding> {
    match &label.trim_ascii().to_ascii_lowercase()[..] {
        b"cp932" => Some(encoding_rs::SHIFT_JIS),
        b"cp936" => Some(encoding_rs::GBK),
        b"cp949" => Some(encoding_rs::EUC_KR),
        b"cp950" => Some(encoding_rs::BIG5),
        label => {
            Encoding::for_label(label).filter(|&it| it.is_ascii_compatible() || it == ISO_2022_JP)
        }
    }
}

/// A game that was appended to a UTF-16 file in another encoding is decoded two bytes to a character,
/// and looks like a remark in Chinese. Encoding it again brings its moves back.
pub fn has_moves_misread_as_utf16(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    [u16::to_le_bytes, u16::to_be_bytes].into_iter().any(|to_bytes| {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        bytes.windows(6).any(|node| matches!(node, [b';', b'B' | b'W', b'[', _, _, b']']))
    })
}

/// FF[4]'s SimpleText: escapes are undone, and all white space becomes spaces.
pub fn simple_text<'a>(value: &'a [u8], charset: &'static Encoding) -> Text<'a> {
    let decoded = charset.decode_without_bom_handling(value).0;
    let needs_nothing = !decoded.bytes().any(|byte| byte == b'\\' || matches!(byte, b'\t'..=b'\r'));
    text::present(if needs_nothing { decoded } else { Cow::Owned(unescape(&decoded)) })
}

fn unescape(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace("\n\r", "\n");
    let mut simple = String::new();
    let mut escaped = false;
    for sign in text.chars() {
        match (std::mem::take(&mut escaped), sign) {
            (false, '\\') => escaped = true,
            (true, '\n' | '\r') => {}
            (_, '\t'..='\r') => simple.push(' '),
            _ => simple.push(sign),
        }
    }
    simple
}

/// Whether ISO-2022-JP text ends among its two-byte characters, whose bytes may look like `]` or `\`.
pub fn ends_in_wide_mode(text: &[u8]) -> bool {
    memchr::memrchr(0x1b, text).is_some_and(|escape| text.get(escape + 1) == Some(&b'$'))
}
