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
