//! Turns SGF values into text. Bytes that cannot be decoded are replaced, and never cost the game.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::input::text;
use crate::record::Text;

/// The charset that a `CA` value names. SGF's own signs must be ASCII in it.
pub fn named(label: &[u8]) -> Option<&'static Encoding> {
    match &label.trim_ascii().to_ascii_lowercase()[..] {
        b"cp932" => Some(encoding_rs::SHIFT_JIS),
        b"cp936" => Some(encoding_rs::GBK),
        b"cp949" => Some(encoding_rs::EUC_KR),
        b"cp950" => Some(encoding_rs::BIG5),
        label => Encoding::for_label(label).filter(|charset| charset.is_ascii_compatible()),
    }
}

/// The charset of a game that declares none, judged by the values that are wanted from it.
pub fn detect<'a>(values: impl Iterator<Item = &'a [u8]>, game: &[u8]) -> &'static Encoding {
    // A UTF-8 name may be cut in mid-character, which is no sign of another charset.
    let (mut is_whole, mut is_broken, mut has_utf8) = (true, false, false);
    for value in values {
        let error = std::str::from_utf8(value).err();
        is_whole &= error.is_none();
        is_broken |= error.is_some_and(|error| error.error_len().is_some());
        has_utf8 |= !value[..error.map_or(value.len(), |error| error.valid_up_to())].is_ascii();
    }
    if is_whole || (has_utf8 && !is_broken) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for part in game.split_inclusive(|&byte| byte == b'[').filter(|part| !part.is_ascii()).take(64)
    {
        detector.feed(&part[..part.len().min(1024)], false);
    }
    detector.guess(None, Utf8Detection::Deny)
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
    let (mut simple, mut escaped) = (String::new(), false);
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
