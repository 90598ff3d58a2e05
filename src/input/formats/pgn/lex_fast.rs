//! The fast versions of [`Lexer::next`], for bare moves and their numbers, which are most of the bytes of
//! PGN. At anything else they stop, and it goes on. A property test holds them equal to it.

use std::ops::Range;

use super::lex::Lexer;

impl Lexer<'_> {
    /// Passes over bare moves and move numbers, which tell a framer nothing once a game is under way.
    #[inline]
    pub fn skip_moves_fast(&mut self) {
        let is_bare = |before: u8, byte: u8, after: u8| {
            let is_digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
            let is_first_number =
                (byte == b'1') & ((after == b'.') | (after == b' ')) & (before < b'0');
            let is_sign = (byte == b' ')
                | (byte == b'.')
                | (byte == b'+')
                | (byte == b'\n')
                | (byte == b'\r');
            (((byte | 0x20).wrapping_sub(b'a') < 26) | is_digit(byte) | is_sign) & !is_first_number
        };
        let mut bare_to = self.end;
        while let Some(chunk) = self.data[bare_to - 1..].first_chunk::<18>()
            && (0..16).fold(true, |all, at| all & is_bare(chunk[at], chunk[at + 1], chunk[at + 2]))
        {
            bare_to += 16;
        }
        let bare = &self.data[self.end..bare_to];
        let whole_words = bare.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        self.end += bare[..whole_words].trim_ascii_end().len();
    }

    /// Hands over the moves ahead, while they are short and stand between single blanks and small move
    /// numbers. It gives what [`Lexer::next`] would, and returns the span of the last number.
    #[inline]
    pub fn take_moves_fast(&mut self, mut take: impl FnMut(Range<usize>)) -> Option<Range<usize>> {
        const EACH: u64 = u64::MAX / 255;
        let mut last_number = None;
        while let Some(ahead) = self.data[self.end..].first_chunk::<16>() {
            let blanks = match ahead {
                [b' ' | b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            let number = match ahead[blanks..] {
                [b'1'..=b'9', b'0'..=b'9', b'.', ..] => 3,
                [b'2'..=b'9', b'.', ..] => 2,
                _ => 0,
            };
            let start = blanks + number + usize::from(ahead[blanks + number] == b' ');
            let Some(&bytes @ [first, second, ..]) = ahead[start..].first_chunk::<8>() else {
                break;
            };
            // The top bit marks the first byte below `-`, outside ASCII, or one of `;[{`.
            let word = u64::from_le_bytes(bytes);
            let brackets = ((word ^ (0x1b * EACH)) & (0x1f * EACH)).wrapping_sub(EACH);
            let stops =
                (word | brackets | word.wrapping_sub(u64::from(b'-') * EACH)) & (0x80 * EACH);
            let end = start + stops.trailing_zeros() as usize / 8;
            let end = end + usize::from(ahead[end] == b'+');
            let may_be_remark = (first == b'e') & ((second == b'.') | (second == b'p'));
            if !first.is_ascii_alphabetic()
                | may_be_remark
                | !matches!(ahead[end], b' ' | b'\r' | b'\n')
            {
                break;
            }
            if number > 0 {
                last_number = Some(self.end + blanks..self.end + blanks + number);
            }
            (self.start, self.end) = (self.end + start, self.end + end);
            take(self.start..self.end);
        }
        last_number
    }
}

/// Holds both fast paths against the lexer, on whatever follows a first move.
#[cfg(any(test, fuzzing))]
pub fn assert_fast_equals_slow(movetext: &[u8]) {
    use super::lex::Token;

    let pgn = &[b"e4 ", movetext, &[b' '; 16]].concat();
    let after_first_move = || {
        let mut lexer = Lexer::new(pgn);
        lexer.next();
        lexer
    };
    let (mut taking, mut skipping, mut words) =
        (after_first_move(), after_first_move(), Vec::new());
    let number = taking.take_moves_fast(|span| words.push(span));
    skipping.skip_moves_fast();

    let (mut slow, mut slow_words, mut slow_number) = (after_first_move(), Vec::new(), None);
    while slow.end < taking.end {
        match slow.next() {
            Some(Token::Word) => slow_words.push(slow.start..slow.end),
            Some(Token::Remark) => slow_number = Some(slow.start..slow.end),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!((words, number), (slow_words, slow_number));

    let mut slow = after_first_move();
    while slow.end < skipping.end {
        assert!(matches!(slow.next(), Some(Token::Word | Token::Remark)));
    }
    assert_eq!(slow.end, skipping.end);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const MOVETEXT: &str =
        r"( |\r\n|\n|[0-9]{1,3}\.| ?[1-9]\. ?|e4 |Nxf3\+ |Qh4xe1=Q |[ep1.+#;\[{($*,é-]){0,40}";

    proptest! {
        #![proptest_config(crate::seeded(20_000))]

        #[test]
        fn bare_moves_are_the_words_that_the_lexer_finds(movetext in MOVETEXT) {
            assert_fast_equals_slow(movetext.as_bytes());
        }
    }
}
