//! Signs of a bracket that is lost or one too many. Text may hold almost anything, so in text only
//! what would hide a move, a stone, the size or the result counts.

use super::lex::Name;

/// Properties whose value is never free text.
const FORMAL: [&[u8]; 17] = [
    b"B", b"W", b"AB", b"AW", b"AE", b"PL", b"GM", b"FF", b"SZ", b"ST", b"BL", b"WL", b"OB", b"OW",
    b"KM", b"HA", b"MN",
];

/// A value that lacks its `]`, or follows a stray `[`, runs on to the `]` of the next property.
pub fn swallows_a_property(name: Name, value: &[u8]) -> bool {
    let Some(bracket) = memchr::memrchr(b'[', value) else { return false };
    let (before, inside) = (&value[..bracket], &value[bracket + 1..]);
    let ends_with = |known: &[u8]| {
        // A stray `[` may also split the name itself, as in `S[Z[9]`.
        (known.len() > 1 && before.ends_with(known))
            || before == known
            || known.strip_suffix(before) == Some(name.as_bytes())
    };
    let starts_a_node =
        || matches!(before, [node @ .., b'B' | b'W'] if node.trim_ascii_end().ends_with(b";"));
    FORMAL.contains(&name.as_bytes())
        || (inside.len() <= 2 && inside.iter().all(u8::is_ascii_alphanumeric) && starts_a_node())
        || (before.len() < 3 || !matches!(name.as_bytes(), b"C" | b"GC") || before.ends_with(b"SZ"))
            && TELLING.iter().any(|&(known, fits)| fits(inside) && ends_with(known))
}

/// Whether what follows a value, up to the next `]`, is a property or value that has lost its `[`. It
/// may else be the rest of a text in which a `]` was not escaped.
pub fn lacks_its_bracket(name: Name, value: &[u8], rest: &[u8]) -> bool {
    let is_named = |&(known, fits): &(&[u8], Test)| rest.strip_prefix(known).is_some_and(fits);
    FORMAL.contains(&name.as_bytes()) || (!value.contains(&b'[') && TELLING.iter().any(is_named))
}

type Test = fn(&[u8]) -> bool;

/// The properties that bear on a verdict, and what their values look like.
const TELLING: [(&[u8], Test); 7] = [
    (b"SZ", |value| (1..=5).contains(&value.len()) && value[0].is_ascii_digit()),
    (b"RE", |value| matches!(value, [b'B' | b'W', b'+', ..] | b"0" | b"Draw")),
    (b"AB", is_point),
    (b"AW", is_point),
    (b"AE", is_point),
    (b"B", is_point),
    (b"W", is_point),
];

fn is_point(value: &[u8]) -> bool {
    matches!(value, [b'a'..=b'z', b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'z', b':', _, _])
}
