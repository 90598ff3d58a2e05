//! Parses the main line of one SGF game, which runs from its start to the first `)`.

use std::sync::Arc;

use super::lex::{Lexer, Name, Token};
use super::{brackets, charset};
use crate::input::fields::{Field, Options, Role, meaning_among, results, tags};
use crate::input::framing::{Block, Parser, Take};
use crate::input::text;
use crate::mirror::{Cell, Outcome, Player};
use crate::problem::{Cause, Problems, quoted};
use crate::record::{GoAction, GoMoves, Moves, Record};

pub struct SgfParser {
    pub is_utf8: bool,
    pub options: Arc<Options>,
}

impl Parser for SgfParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        for frame in &block.frames {
            take(&mut parse(block.bytes_of(frame), self.is_utf8, &self.options), frame);
        }
    }
}

const LABELS: [([u8; 2], Field); 5] = [
    (*b"GN", Field::Id),
    (*b"EV", Field::Event),
    (*b"RO", Field::Round),
    (*b"PB", Field::P1),
    (*b"PW", Field::P2),
];

/// Where a property comes more than once, the first counts.
#[derive(Default)]
struct SgfGame<'a> {
    labels: [Option<&'a [u8]>; 5],
    custom: Vec<(Role, &'a [u8])>,
    kind: Option<&'a [u8]>,
    size: Option<&'a [u8]>,
    result: Option<&'a [u8]>,
    actions: Vec<GoAction>,
    problems: Problems,
}

fn parse<'a>(sgf: &'a [u8], is_utf8: bool, options: &Options) -> Record<'a> {
    let mut game =
        SgfGame { actions: Vec::with_capacity((sgf.len() / 6).min(1024)), ..SgfGame::default() };
    let mut lexer = Lexer::new(sgf, is_utf8);
    if sgf.starts_with(b"(\0") {
        game.fail(Cause::SwitchToUtf16);
    } else if sgf.starts_with(b"(") {
        game.read(&mut lexer, sgf, options);
    } else if !sgf.starts_with(b";") {
        game.fail(Cause::SwitchFromUtf16);
    } else {
        game.fail(Cause::MovesOutsideAGame);
    }

    let (mut record, declared) = (Record::default(), lexer.charset);
    if has_more_games(&mut lexer) {
        game.problems.add(Cause::GameInAVariation);
    }
    let wanted = game
        .labels
        .iter()
        .flatten()
        .chain(game.custom.iter().map(|(_, value)| value))
        .chain(&game.result);
    let charset = declared.unwrap_or_else(|| charset::detect(wanted.copied(), sgf));
    for ((_, field), value) in LABELS.into_iter().zip(game.labels) {
        *tags::label(&mut record.labels, field) =
            value.and_then(|value| charset::simple_text(value, charset));
    }
    let custom =
        game.custom.iter().map(|&(role, value)| (role, charset::simple_text(value, charset)));
    let usual = game.result.filter(|_| !options.schema.ignores(Field::Result));
    let result = tags::apply(&mut record, custom, &options.schema)
        .or_else(|| charset::simple_text(usual?, charset));
    let bye = results::seat_of_a_bye(&mut record.labels, !game.actions.is_empty());
    match result.as_deref().map(|written| (outcome(written), written)) {
        Some((_, written)) if meaning_among(&options.result_words, written).is_some() => {
            match results::read(written, &record.labels, bye, &options.result_words) {
                Ok(read) => results::claim(&mut record, Ok(read)),
                Err(ambiguity) => game.problems.add(ambiguity),
            }
        }
        Some((Some(outcome), _)) => record.claims.outcome = Some(outcome),
        // Which of `1-0`'s sides is Black differs between tournaments, so only a bye's points are taken.
        Some((None, written)) if bye.is_some() && !written.contains(['-', ':']) => {
            results::read(written, &record.labels, bye, &options.result_words)
                .into_iter()
                .for_each(|read| results::claim(&mut record, Ok(read)));
        }
        _ => {}
    }
    let moves = match game.board_size() {
        Ok(size) => GoMoves { size: Some(size), actions: with_old_passes(game.actions, size) },
        Err(cause) => {
            game.problems.overrule(cause);
            GoMoves::default()
        }
    };
    Record { moves: Moves::Go(moves), problems: game.problems, ..record }
}

impl<'a> SgfGame<'a> {
    fn read(&mut self, lexer: &mut Lexer<'a>, sgf: &[u8], options: &Options) {
        // The property that further values belong to, unless it is a move.
        let mut current: Option<(Name, &[u8])> = None;
        let (mut after_move, mut after_junk) = (false, None);
        while let Some(token) = lexer.next() {
            match token {
                Token::Move(player, [x, y]) => {
                    self.push(GoAction::Turn(player, Some(Cell::new(x - b'a', y - b'a'))));
                    (current, after_move) = (None, true);
                }
                Token::Property(name, value) => {
                    self.custom.extend(
                        tags::custom_role(&options.schema, name.as_bytes())
                            .map(|role| (role, value)),
                    );
                    self.set(name, value);
                    if brackets::swallows_a_property(name, value) {
                        self.fail(Cause::UnclosedValue {
                            property: text::decode(name.as_bytes()).into(),
                        });
                    }
                    after_move = name.is_move();
                    current = Some((name, value)).filter(|_| !after_move);
                }
                Token::FurtherValue(value) => match current {
                    Some((name, _)) if !brackets::swallows_a_property(name, value) => {
                        self.set_up(name, value)
                    }
                    None if after_move && !value.contains(&b'[') => {}
                    _ if current.is_some() || after_move => self.fail(Cause::StrayBracket {
                        written: quoted(&text::decode(&sgf[lexer.start..lexer.end])),
                    }),
                    _ => self
                        .fail(Cause::ValueWithNoProperty { written: quoted(&text::decode(value)) }),
                },
                // After a name or comment this is the rest of it, behind a `]` that was not escaped.
                Token::Junk if let Some((name, value)) = current => {
                    let ahead = &sgf[lexer.start..sgf.len().min(lexer.start + 32)];
                    let end = ahead
                        .iter()
                        .position(|byte| b"[];()".contains(byte))
                        .filter(|&at| at > 0 && ahead[at] == b']');
                    if let Some(end) = end.filter(|&end| {
                        after_junk.is_none()
                            && brackets::lacks_its_bracket(name, value, &ahead[..end])
                    }) {
                        self.fail(Cause::LostBracket {
                            written: quoted(&text::decode(&ahead[..=end])),
                        });
                    }
                }
                Token::Junk => {
                    let line = text::first_line(&sgf[lexer.start..sgf.len().min(lexer.start + 16)]);
                    self.fail(Cause::NotSgf { written: quoted(&text::decode(line)) });
                }
                Token::Open | Token::Node => (current, after_move) = (None, false),
                Token::OpenValue => self.fail(Cause::CutInsideValue),
                // The rest of a comment ends with its `]`, so this `)` is in the middle of one.
                Token::Close if after_junk.is_some_and(|byte| byte != b']') => {
                    return self.fail(Cause::ClosedInsideComment);
                }
                Token::Close => return,
            }
            after_junk = (token == Token::Junk).then(|| sgf[lexer.start]);
        }
        self.fail(Cause::UnclosedGame);
    }

    #[inline]
    fn push(&mut self, action: GoAction) {
        if self.problems.fault().is_none() {
            self.actions.push(action);
        }
    }

    fn fail(&mut self, cause: Cause) {
        self.problems.add(cause);
    }

    fn set(&mut self, name: Name, value: &'a [u8]) {
        let slot = match name.as_bytes() {
            b"B" => return self.play(Player::P1, value),
            b"W" => return self.play(Player::P2, value),
            b"GM" => &mut self.kind,
            b"SZ" => &mut self.size,
            b"RE" => &mut self.result,
            other => match LABELS.iter().position(|(label, _)| label == other) {
                Some(place) => &mut self.labels[place],
                None => return self.set_up(name, value),
            },
        };
        *slot = slot.or(Some(value).filter(|value| !value.trim_ascii().is_empty()));
    }

    fn play(&mut self, player: Player, value: &[u8]) {
        match (value.trim_ascii(), point(value)) {
            (b"", _) => self.push(GoAction::Turn(player, None)),
            (_, Some(cell)) => self.push(GoAction::Turn(player, Some(cell))),
            (_, None) if self.problems.fault().is_none() => {
                let turns = self
                    .actions
                    .iter()
                    .filter(|action| matches!(action, GoAction::Turn(..)))
                    .count();
                self.problems.add(
                    Cause::NotAPoint { written: quoted(&text::decode(value)) }.on_turn(turns + 1),
                );
            }
            (_, None) => {}
        }
    }

    /// Takes one value of `AB`, `AW` or `AE`: a point, or two corners of a rectangle.
    fn set_up(&mut self, name: Name, value: &[u8]) {
        let owner = match name.as_bytes() {
            _ if value.trim_ascii().is_empty() => return,
            b"AB" => Some(Player::P1),
            b"AW" => Some(Player::P2),
            b"AE" => None,
            _ => return,
        };
        let (corner, opposite) = memchr::memchr(b':', value)
            .map_or((value, value), |at| (&value[..at], &value[at + 1..]));
        match point(corner).zip(point(opposite)) {
            Some((corner, opposite)) => self.push(GoAction::Setup(owner, corner, opposite)),
            None => self.fail(Cause::BadSetupStone { written: quoted(&text::decode(value)) }),
        }
    }

    fn board_size(&self) -> Result<u8, Cause> {
        if let Some(kind) = self
            .kind
            .map(text::decode)
            .filter(|kind| text::whole_number(kind.trim().trim_start_matches('+')) != Some("1"))
        {
            return Err(Cause::NotGo { written: quoted(&kind) });
        }
        let Some(written) = self.size.map(text::decode) else { return Ok(19) };
        let (columns, rows) = written.split_once(':').unwrap_or((&written, &written));
        match [columns, rows].map(|side| side.trim().parse::<u8>()) {
            [Ok(columns), Ok(rows)] if columns != rows => {
                Err(Cause::OblongGoBoard { columns, rows })
            }
            [Ok(size @ 2..=52), Ok(_)] => Ok(size),
            _ => Err(Cause::BadGoSize { written: quoted(&written) }),
        }
    }
}

/// FF[4] lets games that open alike share a tree, with each one's players where it branches off.
fn has_more_games(after_main_line: &mut Lexer) -> bool {
    after_main_line.any(|token| matches!(token, Token::Property(name, _) if matches!(name.as_bytes(), b"PB" | b"PW")))
}

fn point(value: &[u8]) -> Option<Cell> {
    let line = |letter: u8| match letter {
        b'a'..=b'z' => Some(letter - b'a'),
        b'A'..=b'Z' => Some(letter - b'A' + 26),
        _ => None,
    };
    let mut letters = value.iter().filter(|byte| !byte.is_ascii_whitespace());
    let cell = Cell::new(line(*letters.next()?)?, line(*letters.next()?)?);
    letters.next().is_none().then_some(cell)
}

/// Up to size 19, `tt` is a pass.
fn with_old_passes(mut actions: Vec<GoAction>, size: u8) -> Vec<GoAction> {
    for action in actions.iter_mut().filter(|_| size <= 19) {
        if let GoAction::Turn(_, cell @ Some(Cell { x: 19, y: 19 })) = action {
            *cell = None;
        }
    }
    actions
}

fn outcome(result: &str) -> Option<Outcome> {
    match result.as_bytes() {
        [b'B' | b'b', b'+', ..] => Some(Outcome::Win(Player::P1)),
        [b'W' | b'w', b'+', ..] => Some(Outcome::Win(Player::P2)),
        _ if ["0", "draw", "jigo"].iter().any(|draw| result.eq_ignore_ascii_case(draw)) => {
            Some(Outcome::Draw)
        }
        _ => winner_in_words(result).map(Outcome::Win),
    }
}

/// In Chinese and Japanese, the winner is the last colour before the sign for "win". With the sign for
/// "lose" after it, that sign means only "result".
fn winner_in_words(result: &str) -> Option<Player> {
    let (before, _) =
        result.split_once(['胜', '勝']).filter(|(_, after)| !after.starts_with(['负', '負']))?;
    before.chars().rev().find_map(|sign| match sign {
        '黑' | '黒' => Some(Player::P1),
        '白' => Some(Player::P2),
        _ => None,
    })
}
