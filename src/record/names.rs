//! Compares names, which one system stores with their accents composed and another with them apart.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The characters of a name. A run of accents is broken up, as it would else be held whole to be sorted.
fn signs(name: &str) -> impl Iterator<Item = char> {
    name.chars().stream_safe()
}

#[inline]
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { signs(name).nfc().collect() }
}

/// Which names are one player: `--names`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Matching {
    /// Letter case and repeated spaces do not count.
    #[default]
    Loose,
    Exact,
}

impl Matching {
    /// What all spellings of one player's name share.
    pub fn key(self, name: &str) -> String {
        let mut key = Vec::new();
        self.write_key(name, &mut key);
        String::from_utf8(key).unwrap_or_default()
    }

    #[inline]
    pub fn write_key(self, name: &str, out: &mut Vec<u8>) {
        let start = out.len();
        match self {
            Matching::Exact => out.extend_from_slice(composed(name).as_bytes()),
            Matching::Loose if is_plain(name) => {
                out.extend_from_slice(name.as_bytes());
                out[start..].make_ascii_lowercase();
            }
            Matching::Loose => out.extend_from_slice(folded(name).as_bytes()),
        }
    }

    #[inline]
    pub fn is_one_player(self, one: &str, other: &str) -> bool {
        match self {
            Matching::Loose if is_plain(one) && is_plain(other) => one.eq_ignore_ascii_case(other),
            _ => self.key(one) == self.key(other),
        }
    }
}

/// Whether a name is printable ASCII with single spaces.
#[inline]
fn is_plain(name: &str) -> bool {
    let mut was_a_space = true;
    for byte in name.bytes() {
        if !byte.is_ascii_graphic() && (byte != b' ' || was_a_space) {
            return false;
        }
        was_a_space = byte == b' ';
    }
    !was_a_space
}

/// Going through capitals makes one of `ß` and `SS`, and of the two sigmas.
fn folded(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    composed(&words.join(" ").to_uppercase().to_lowercase()).into_owned()
}

/// Whether two names are the same but for letter case and the forms of their characters.
pub fn is_same(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    let [one, other] = [one, other].map(|name| signs(name).nfkc().flat_map(char::to_lowercase));
    one.eq(other)
}

/// A name's letters and digits alone, in lower case and with no accents.
pub fn bare(name: &str) -> String {
    let is_accent = |sign: &char| ('\u{300}'..='\u{36f}').contains(sign);
    let plain = |letter| match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        other => other,
    };
    // Other marks, such as those that voice kana, make another letter.
    let is_kept = |&sign: &char| {
        sign.is_alphanumeric() || unicode_normalization::char::is_combining_mark(sign)
    };
    let letters = signs(name).nfkd().flat_map(char::to_lowercase);
    letters.filter(|sign| is_kept(sign) && !is_accent(sign)).map(plain).collect()
}
