//! Parses one PGN game into its tags and main line. Whether the moves are legal is not its concern.

use xxhash_rust::xxh3::xxh3_64;

use super::comment::{self, Position};
use super::lex::{self, Lexer, Token};
use crate::input::fields::results::{self, Meaning, Reading, meaning_among};
use crate::input::fields::{Field, Options, Targets, tags, with_folded};
use crate::input::formats::parts::{Collector, Syntax};
use crate::input::raw::{RawRecords, Unparsed};
use crate::input::text;
use crate::limits::MAX_CHESS_TURNS;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, quoted};
use crate::record::{ChessMoves, Moves, Record, Text};

pub struct PgnSyntax;

impl Syntax for PgnSyntax {
    fn parse<'b>(&self, records: &'b RawRecords, collector: &mut Collector<'_, 'b>) {
        for unparsed in records.iter() {
            let mut game = PgnGame::default();
            game.read(unparsed.text, !collector.options.schema.asked.is_empty());
            if collector.byproducts.keys.is_empty() {
                collector.note_keys(game.tags.iter().map(|(name, _)| name));
            }
            let mut record =
                game.finish(&unparsed, collector.options, &mut collector.byproducts.met);
            collector.game(&mut record, &unparsed);
        }
    }
}

#[derive(Default)]
struct PgnGame<'a> {
    record: Record<'a>,
    moves: ChessMoves<'a>,
    result: Text<'a>,
    set_up: Text<'a>,
    /// The mark after the moves, which `*` is with no outcome.
    mark: Option<Option<Outcome>>,
    /// Every tag, if an option names any.
    tags: Vec<(String, Text<'a>)>,
    /// What shows that it may be read in another way too.
    doubt: Option<Cause>,
}

impl<'a> PgnGame<'a> {
    fn read(&mut self, pgn: &'a str, keeps_tags: bool) {
        self.moves.moves.reserve((pgn.len() / 4).min(512));
        let part = |span: std::ops::Range<usize>| pgn.get(span).unwrap_or_default();
        let mut lexer = Lexer::new(pgn.as_bytes());
        let mut depth = 0_u32;
        // The last move number.
        let mut number = 0..0;
        let mut previous_end = 0;
        while let Some(token) = lexer.next() {
            let written = part(lexer.start..lexer.end);
            let follows_a_gap = || lex::has_blank_line(&pgn.as_bytes()[previous_end..lexer.start]);
            let starts_again = match token {
                Token::Word => number.is_empty() && !pgn.starts_with('[') && follows_a_gap(),
                Token::FirstNumber => self.moves.moves.len() > 1,
                _ => false,
            };
            if starts_again && depth == 0 {
                self.doubt = Some(Cause::MovesStartAgain);
            }
            match token {
                Token::Word | Token::Close
                    if depth == 0 && self.record.problems.fault().is_none() =>
                {
                    let moves = &mut self.moves.moves;
                    moves.push(written);
                    let take =
                        |span| moves.extend((moves.len() <= MAX_CHESS_TURNS).then(|| part(span)));
                    number = lexer.take_moves_fast(take).unwrap_or(number);
                    if moves.len() > MAX_CHESS_TURNS {
                        moves.truncate(MAX_CHESS_TURNS);
                        self.report(Cause::TooManyChessMoves);
                    }
                }
                Token::Tag { name, value } => {
                    self.tags.extend(
                        keeps_tags.then(|| {
                            (part(name.clone()).to_owned(), tag_value(part(value.clone())))
                        }),
                    );
                    self.set_tag(part(name), part(value));
                }
                Token::BadTag => self.report(Cause::NotATag { written: quoted(written) }),
                Token::Result(outcome) if depth == 0 => self.mark = Some(outcome),
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::OpenComment | Token::RunawayComment => self.report(Cause::UnclosedComment),
                Token::FirstNumber | Token::Remark if depth == 0 => match written.as_bytes() {
                    [b'0'..=b'9', ..] => number = lexer.start..lexer.end,
                    [b'{', ..] => self.judge_comment(
                        written,
                        part(number.clone()),
                        part(lexer.end..pgn.len()),
                    ),
                    _ => {}
                },
                Token::Word | Token::FirstNumber | Token::Remark | Token::Result(_) => {}
            }
            previous_end = lexer.end;
        }
        if depth > 0 {
            self.report(Cause::UnclosedVariation);
        }
    }

    fn judge_comment(&mut self, comment: &str, last_number: &str, after: &str) {
        let black_starts = self.moves.fen.as_deref().is_some_and(|fen| fen.contains(" b"));
        let black_is_next = black_starts == self.moves.moves.len().is_multiple_of(2);
        match comment::judge(comment, &Position { last_number, black_is_next, after }) {
            Some(Cause::UnclosedComment) => self.report(Cause::UnclosedComment),
            doubt => self.doubt = self.doubt.take().or(doubt),
        }
    }

    fn finish(self, unparsed: &Unparsed, options: &Options, met: &mut Targets) -> Record<'a> {
        let PgnGame { mut record, mut moves, mut result, set_up, mark, tags, doubt } = self;
        if set_up.as_deref() == Some("1") && moves.fen.is_none() {
            record.problems.add(Cause::SetUpWithNoFen);
            moves.moves.clear();
        }
        // A game that both players lost may end with `0-0`, which is then no castling.
        let ends_with_zeros = result.as_deref() == Some("0-0")
            && mark.is_none()
            && moves.moves.pop_if(|last| *last == "0-0").is_some();
        if mark.is_none() && !ends_with_zeros {
            let of_the_tag =
                ["1-0", "0-1", "1/2-1/2"].into_iter().find(|&it| result.as_deref() == Some(it));
            moves.missing_mark = of_the_tag.or(Some("*"));
        }
        let is_ignored = options.schema.ignores(Field::Result);
        let mark = mark.flatten().filter(|_| !is_ignored);
        result =
            tags::apply(&mut record, tags, &options.schema, met).or(result.filter(|_| !is_ignored));
        if unparsed.has_lost(unparsed.text) {
            let texts = record.labels.texts().chain([
                &result,
                &record.claims.reason,
                &moves.variant,
                &moves.fen,
            ]);
            if texts
                .flatten()
                .map(|it| &**it)
                .chain(moves.moves.iter().copied())
                .any(|it| unparsed.has_lost(it))
            {
                record.problems.add(Cause::not_utf8());
            }
        }
        let bye =
            results::seat_of_a_bye(&mut record.labels, !moves.moves.is_empty(), &options.byes);
        let by_mark = mark.map_or(Meaning::Unknown, Meaning::Decided);
        let usual = |written: &str| {
            lex::outcome(written.as_bytes())
                .filter(|_| meaning_among(&options.result_words, written).is_none())
        };
        let mut read = match result.as_deref().map(|written| (usual(written), written)) {
            None => Ok(Reading::of(by_mark)),
            Some((Some(outcome), _)) => Ok(Reading::of(Meaning::Decided(outcome))),
            Some((None, written)) => {
                results::read(written, &record.labels, bye, &options.result_words)
                    .map_err(|_| Cause::UnknownChessResult { written: quoted(written) })
            }
        };
        if let Some(reading) = read.as_mut().ok().filter(|it| it.meaning == Meaning::Unknown) {
            reading.meaning = by_mark;
        }
        let has_two_results = mark.is_some() && read.as_ref().is_ok_and(|it| it.meaning != by_mark);
        results::claim(&mut record, read);
        record.moves = Moves::Chess(moves);
        if has_two_results {
            record.problems.add(Cause::ResultAndMarkDiffer);
        }
        doubt.into_iter().for_each(|cause| record.reject(cause));
        record
    }

    fn report(&mut self, cause: Cause) {
        self.record.problems.add(cause);
    }

    fn set_tag(&mut self, name: &str, value: &'a str) {
        let labels = &mut self.record.labels;
        if name == "Date" && labels.date.is_none() {
            labels.date = tag_value(value).filter(|date| !date.starts_with('?'));
        }
        match name {
            "WhiteFideId" | "BlackFideId" => {
                let side = if name.starts_with('W') { Player::P1 } else { Player::P2 };
                let id = tag_value(value).filter(|id| id != "0" && id != "-");
                labels.set_player_id(side, id, ["WhiteFideId", "BlackFideId"]);
            }
            "GameStartTime" | "UTCTime" | "Time"
                if !value.is_empty() && !value.starts_with('?') =>
            {
                let hash = xxh3_64(value.as_bytes());
                let words = labels.occasion.iter_mut().zip([hash as u32, (hash >> 32) as u32]);
                words.for_each(|(word, hash)| *word = word.wrapping_add(hash).max(1));
            }
            _ => {}
        }
        let slot = with_folded(name, |name| match name {
            b"gameid" => tags::label(labels, Field::Id),
            b"event" => tags::label(labels, Field::Event),
            b"round" => tags::label(labels, Field::Round),
            b"white" => tags::label(labels, Field::P1),
            b"black" => tags::label(labels, Field::P2),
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
