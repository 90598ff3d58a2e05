//! Judges a comment that may lack its `}`. It then takes that of a later one, and hides all between.

use super::lex::{Lexer, Token};
use super::tag;
use crate::input::text;
use crate::problem::Cause;

/// Where a comment stands in the main line.
pub struct Position<'a> {
    /// The last move number before it, as written.
    pub last_number: &'a str,
    pub black_is_next: bool,
    pub after: &'a str,
}

/// What shows that a comment lacks its `}`, if anything does.
#[inline]
pub fn judge(comment: &str, position: &Position) -> Option<Cause> {
    // The `}` that it took has a `{` of its own.
    let (hidden, _) = comment[1..].rsplit_once('{')?;
    let bytes = hidden.as_bytes();
    let starts_a_game =
        |at: usize| bytes[at..].starts_with(tag::GAME_START) && tag::read(bytes, at).is_some();
    let holds_a_game = || text::later_lines(bytes).any(starts_a_game);
    judge_brace(hidden, position).or_else(|| holds_a_game().then_some(Cause::CommentHoldsAGame))
}

/// `hidden` is what stands between the comment's own `{` and the last one inside it.
fn judge_brace(hidden: &str, position: &Position) -> Option<Cause> {
    let last = number(position.last_number).unwrap_or(0);
    // Half-moves since White's move of that number.
    let mut turn = if position.black_is_next { 1 } else { 2 };
    let mut lexer = Lexer::new(position.after.as_bytes());
    for _ in 0..8 {
        let Some(token @ (Token::Word | Token::Remark)) = lexer.next() else { break };
        let written = position.after.get(lexer.start..lexer.end).unwrap_or_default();
        turn += u64::from(token == Token::Word);
        if let Some(next) = number(written).filter(|_| token == Token::Remark) {
            let is_blacks = written.ends_with("..") || written.ends_with('…');
            // The numbers go on with no gap, so any moves in the comment were only talked about.
            if next == last + turn / 2 && is_blacks == (turn % 2 == 1) {
                return None;
            }
            break;
        }
    }
    let numbers = [format!("{last}..."), format!("{}.", last + 1)];
    match numbers
        .iter()
        .find(|number| hidden.split_whitespace().any(|word| word.starts_with(*number)))
    {
        Some(number) if position.after.trim_start().starts_with(number) => None,
        Some(_) => Some(Cause::UnclosedComment),
        // With no number to go by, any word that reads as a move may be one.
        None => hidden.split_whitespace().any(is_like_a_move).then_some(Cause::CommentHoldsAMove),
    }
}

fn number(written: &str) -> Option<u64> {
    written.trim_end_matches(['.', '…']).parse::<u32>().ok().map(u64::from)
}

fn is_like_a_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#', '!', '?']);
    word.starts_with("O-O")
        || (word.len() < 7 && matches!(word.as_bytes(), [.., b'a'..=b'h', b'1'..=b'8']))
}
