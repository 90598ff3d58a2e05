//! Parses one PGN game into its tags and main line. Whether the moves are legal is not its concern.

use std::sync::Arc;

use super::comment::{self, Position};
use super::lex::{self, Lexer, Token};
use crate::input::fields::results::{self, Meaning};
use crate::input::fields::{Field, Options, meaning_among, tags, with_folded};
use crate::input::framing::{Block, Parser, Take};
use crate::input::text;
use crate::limits::MAX_CHESS_TURNS;
use crate::problem::{Cause, quoted};
use crate::record::{ChessMoves, Moves, Record, Text};

pub struct PgnParser(pub Arc<Options>);

impl Parser for PgnParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        block
            .frames
            .iter()
            .for_each(|frame| take(&mut parse(block.text_of(frame), &self.0), frame));
    }
}

#[derive(Default)]
struct PgnGame<'a> {
    record: Record<'a>,
    moves: ChessMoves<'a>,
    result: Text<'a>,
    set_up: Text<'a>,
}

fn parse<'a>(pgn: &'a str, options: &Options) -> Record<'a> {
    let mut game = PgnGame::default();
    game.moves.moves.reserve((pgn.len() / 4).min(512));
    let mut lexer = Lexer::new(pgn.as_bytes());
    let (mut depth, mut mark, mut custom) = (0_u32, None, Vec::new());
    let mut number = 0..0;
    let (is_tagged, mut previous_end) = (pgn.starts_with('['), 0);
    while let Some(token) = lexer.next() {
        let part = |span: std::ops::Range<usize>| pgn.get(span).unwrap_or_default();
        if !is_tagged && depth == 0 {
            let follows_gap = lex::has_blank_line(&pgn.as_bytes()[previous_end..lexer.start]);
            if follows_gap && token == Token::Word && number.is_empty() {
                game.report(Cause::MovesStartAgain);
            }
            previous_end = lexer.end;
        }
        match token {
            Token::Word | Token::Close if depth == 0 && game.record.problems.fault().is_none() => {
                let moves = &mut game.moves.moves;
                moves.push(part(lexer.start..lexer.end));
                let take = |span| {
                    if moves.len() <= MAX_CHESS_TURNS {
                        moves.push(part(span));
                    }
                };
                number = lexer.take_moves_fast(take).unwrap_or(number);
                previous_end = lexer.end;
                if moves.len() > MAX_CHESS_TURNS {
                    moves.truncate(MAX_CHESS_TURNS);
                    game.report(Cause::TooManyChessMoves);
                }
            }
            Token::Tag { name, value } => {
                let (name, value) = (part(name), part(value));
                custom.extend(
                    tags::custom_role(&options.schema, name.as_bytes())
                        .map(|role| (role, tag_value(value))),
                );
                game.set_tag(name, value);
            }
            Token::BadTag => {
                game.report(Cause::NotATag { written: quoted(part(lexer.start..lexer.end)) });
            }
            Token::Result(outcome) if depth == 0 => mark = Some(outcome),
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::OpenComment | Token::RunawayComment => game.report(Cause::UnclosedComment),
            Token::FirstNumber if depth == 0 && game.moves.moves.len() > 1 => {
                game.report(Cause::MovesStartAgain);
            }
            Token::FirstNumber | Token::Remark if depth == 0 => match pgn.as_bytes()[lexer.start] {
                b'0'..=b'9' => number = lexer.start..lexer.end,
                b'{' => {
                    let black_starts =
                        game.moves.fen.as_deref().is_some_and(|fen| fen.contains(" b"));
                    let position = Position {
                        last_number: part(number.clone()),
                        black_is_next: black_starts == game.moves.moves.len().is_multiple_of(2),
                        after: part(lexer.end..pgn.len()),
                    };
                    comment::judge(part(lexer.start..lexer.end), &position)
                        .into_iter()
                        .for_each(|it| game.report(it));
                }
                _ => {}
            },
            Token::Word | Token::FirstNumber | Token::Remark | Token::Result(_) => {}
        }
    }
    if depth > 0 {
        game.report(Cause::UnclosedVariation);
    }

    let PgnGame { mut record, mut moves, mut result, set_up } = game;
    if set_up.as_deref() == Some("1") && moves.fen.is_none() {
        record.problems.add(Cause::SetUpWithNoFen);
        moves.moves.clear();
    }
    // A game that both players lost may end with `0-0`, which is then no castling.
    if result.as_deref() == Some("0-0") && mark.is_none() {
        moves.moves.pop_if(|last| *last == "0-0");
    }
    let mut mark = mark.flatten();
    if options.schema.ignores(Field::Result) {
        (result, mark) = (None, None);
    }
    let result = tags::apply(&mut record, custom.into_iter(), &options.schema).or(result);
    let bye = results::seat_of_a_bye(&mut record.labels, !moves.moves.is_empty());
    let by_mark = mark.map_or(Meaning::Unknown, Meaning::Decided);
    let usual = |written: &str| {
        lex::outcome(written.as_bytes())
            .filter(|_| meaning_among(&options.result_words, written).is_none())
    };
    let read = match result.as_deref().map(|written| (usual(written), written)) {
        None => Ok((by_mark, None)),
        Some((Some(outcome), _)) => Ok((Meaning::Decided(outcome), None)),
        Some((None, written)) => results::read(written, &record.labels, bye, &options.result_words)
            .map(|(meaning, note)| {
                (if meaning == Meaning::Unknown { by_mark } else { meaning }, note)
            })
            .map_err(|_| Cause::UnknownChessResult { written: quoted(written) }),
    };
    if mark.is_some() && read.as_ref().is_ok_and(|&(meaning, _)| meaning != by_mark) {
        record.problems.add(Cause::ResultAndMarkDiffer);
    }
    results::claim(&mut record, read);
    record.moves = Moves::Chess(moves);
    record
}

impl<'a> PgnGame<'a> {
    fn report(&mut self, cause: Cause) {
        self.record.problems.add(cause);
    }

    fn set_tag(&mut self, name: &str, value: &'a str) {
        let labels = &mut self.record.labels;
        let slot = with_folded(name, |name| match name {
            b"gameid" => Some(tags::label(labels, Field::Id)),
            b"event" => Some(tags::label(labels, Field::Event)),
            b"round" => Some(tags::label(labels, Field::Round)),
            b"white" => Some(tags::label(labels, Field::P1)),
            b"black" => Some(tags::label(labels, Field::P2)),
            b"result" => Some(&mut self.result),
            b"termination" => Some(&mut self.record.claims.reason),
            b"variant" => Some(&mut self.moves.variant),
            b"setup" => Some(&mut self.set_up),
            b"fen" => Some(&mut self.moves.fen),
            _ => None,
        });
        let Some((slot, value)) = slot.and_then(|slot| Some((slot, tag_value(value)?))) else {
            return;
        };
        match slot {
            Some(earlier) if *earlier != value => {
                let cause = Cause::DisputedTag {
                    name: name.into(),
                    one: quoted(earlier),
                    other: quoted(&value),
                };
                self.report(cause);
            }
            _ => *slot = Some(value),
        }
    }
}

fn tag_value(written: &str) -> Text<'_> {
    let unescape = || {
        written.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
    };
    text::present(if written.contains('\\') { unescape().into() } else { written.into() })
        .filter(|value| value != "?")
}
