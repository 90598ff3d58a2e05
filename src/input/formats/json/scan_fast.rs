//! The fast twin of `scan`: finds the end of a record that lies on one line by its braces alone. That
//! matters because framing is the one step that cannot run in parallel.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::scan::End;

/// The end of the key `games`, in any of its usual letter cases.
static GAMES: LazyLock<[Finder; 2]> =
    LazyLock::new(|| [Finder::new("ames\""), Finder::new("AMES\"")]);

/// The length of the object that opens `data`, with a line feed after it. `Stopped` means that the
/// object is not simple enough. It may hold others only if it stands outside any list, and a wrapper's
/// list would have its usual name.
#[inline]
pub fn scan_fast(data: &[u8], may_hold_others: bool) -> End {
    let Some(len) = memchr::memchr3(b'}', b'\n', b'\r', data).map(|at| at + 1) else {
        return End::Open;
    };
    let object = &data[..len];
    if memchr::memchr(b'{', &object[1..]).is_some() {
        return if may_hold_others { whole_line(data) } else { End::Stopped };
    }
    let is_outside_string = || {
        memchr::memchr_iter(b'"', object).count().is_multiple_of(2)
            && memchr::memchr(b'\\', object).is_none()
    };
    match data[len - 1..] {
        [b'}', b'\n', ..] => End::Closed(len + 1),
        [b'}'] => End::Open,
        [b'}', next, ..] if next == b'\r' || is_outside_string() => End::Closed(len),
        _ => End::Stopped,
    }
}

/// If a brace in a string upsets the count, the count does not end with the line. It gives up at
/// a depth of 8, or a long line of such records would be scanned again for each.
fn whole_line(data: &[u8]) -> End {
    const CHANGE: [i32; 256] = {
        let mut table = [0; 256];
        (table[b'{' as usize], table[b'}' as usize]) = (1, -1);
        (table[b'\n' as usize], table[b'\r' as usize]) = (i32::MIN, i32::MIN);
        table
    };
    let mut depth = 0;
    let closes = |&byte: &u8| {
        depth += CHANGE[usize::from(byte)];
        !(1..=8).contains(&depth)
    };
    let Some(len) = data.iter().position(closes).map(|at| at + 1) else { return End::Open };
    match data.get(len) {
        None => End::Open,
        Some(b'\n' | b'\r')
            if depth == 0 && GAMES.iter().all(|key| key.find(&data[..len]).is_none()) =>
        {
            End::Closed(len + 1)
        }
        Some(_) => End::Stopped,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::super::scan::{ignore_keys, scan};
    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_fast_scan_ends_where_a_scan_does(
            text in r#"[a{}"\\\n,]{0,5}"#,
            nested: bool,
            may_hold_others: bool,
            after in r"(\n|\r\n|,|,\n| )\{\}\n",
        ) {
            let inner = if nested { json!({ "name": text }) } else { json!([text]) };
            let log = json!({ "id": text, "more": inner }).to_string() + &after;
            if let End::Closed(len) = scan_fast(log.as_bytes(), may_hold_others) {
                let scanned = scan(log.as_bytes(), false, 128, ignore_keys);
                prop_assert_eq!(End::Closed(log[..len].trim_end().len()), scanned, "{}", log);
            } else {
                prop_assert!(nested || text.contains(['{', '}', '"', '\\', '\n']), "{}", log);
            }
        }
    }
}
