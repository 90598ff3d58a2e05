//! Parses the main line of one SGF game, which runs from its start to the first `)`.

use encoding_rs::UTF_8;

use super::lex::{Lexer, Name, Token};
use super::{brackets, charset, result};
use crate::input::fields::{Field, results, tags};
use crate::input::formats::parts::{Collector, Syntax};
use crate::input::raw::RawRecords;
use crate::input::text;
use crate::mirror::{Cell, Player};
use crate::problem::{Cause, Passed, Problems, quoted};
use crate::record::{GoAction, GoMoves, Moves, Record};

pub struct SgfSyntax;

impl Syntax for SgfSyntax {
    fn parse<'b>(&self, records: &'b RawRecords, collector: &mut Collector<'_, 'b>) {
        for unparsed in records.iter() {
            let mut record = parse(unparsed.bytes, unparsed.held.line, collector);
            collector.game(&mut record, &unparsed);
        }
    }
}

const LABELS: [([u8; 2], Field); 6] = [
    (*b"GN", Field::Id),
    (*b"EV", Field::Event),
    (*b"RO", Field::Round),
    (*b"DT", Field::Date),
    (*b"PB", Field::P1),
    (*b"PW", Field::P2),
];

/// Where a property comes more than once, the first counts.
#[derive(Default)]
struct SgfGame<'a> {
    labels: [Option<&'a [u8]>; LABELS.len()],
    /// Every property, if an option names any.
    properties: Vec<(Name, &'a [u8])>,
    kind: Option<&'a [u8]>,
    size: Option<&'a [u8]>,
    result: Option<&'a [u8]>,
    charset_property: Option<std::ops::Range<usize>>,
    actions: Vec<GoAction>,
    problems: Problems,
}

fn parse<'a>(sgf: &'a [u8], line: u64, collector: &mut Collector) -> Record<'a> {
    let schema = &collector.options.schema;
    let mut game =
        SgfGame { actions: Vec::with_capacity((sgf.len() / 6).min(1024)), ..SgfGame::default() };
    let mut lexer = Lexer::new(sgf, collector.encoding.is_some());
    match sgf {
        [b'(', 0, ..] => game.fail(Cause::SwitchToUtf16),
        [b'(', ..] => game.read(&mut lexer, sgf, !schema.asked.is_empty()),
        [b';', ..] => game.fail(Cause::MovesOutsideAGame),
        _ => game.fail(Cause::SwitchFromUtf16),
    }
    let stated = lexer.charset;
    let decoded = |value| charset::simple_text(value, stated.unwrap_or(UTF_8));
    let mut record = Record { problems: std::mem::take(&mut game.problems), ..Record::default() };
    for ((_, field), value) in LABELS.into_iter().zip(game.labels) {
        if let Some(slot) = tags::label(&mut record.labels, field) {
            *slot = value.and_then(decoded);
        }
    }
    let named = game
        .properties
        .iter()
        .map(|&(name, value)| (text::decode(name.as_bytes()).into(), decoded(value)));
    let usual = game.result.filter(|_| !schema.ignores(Field::Result));
    let result = tags::apply(&mut record, named.collect(), schema, &mut collector.byproducts.met)
        .or_else(|| decoded(usual?));
    let is_lost = |text: &str| {
        let is_undecoded =
            text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(sgf).is_err();
        // An escape switches to other characters in seven-bit charsets.
        (stated.is_none() || collector.encoding.is_some())
            && (is_undecoded || text.contains("\x1b$"))
    };
    if record.labels.texts().chain([&result, &record.claims.reason]).flatten().any(|it| is_lost(it))
    {
        let unknown = |name| Cause::UnknownCharset { written: quoted(&text::decode(name)) };
        record.problems.add(lexer.unknown_charset.map_or_else(Cause::not_utf8, unknown));
    }
    let bye = results::seat_of_a_bye(
        &mut record.labels,
        !game.actions.is_empty(),
        &collector.options.byes,
    );
    record.moves = Moves::Go(match game.board_size() {
        Ok(size) => GoMoves {
            size: Some(size),
            actions: with_old_passes(game.actions, size),
            charset: stated,
            charset_property: game.charset_property,
        },
        Err(cause) => {
            record.problems.overrule(cause);
            GoMoves::default()
        }
    });
    if result.is_some_and(|written| !result::claim(&mut record, &written, bye, collector.options)) {
        collector.byproducts.problems.push(Passed::Result.once().on_line(line));
    }
    if has_more_games(&mut lexer) {
        record.reject(Cause::GameInAVariation);
    }
    record
}

impl<'a> SgfGame<'a> {
    fn read(&mut self, lexer: &mut Lexer<'a>, sgf: &[u8], keeps_properties: bool) {
        // The property that further values belong to, unless it is a move.
        let mut current: Option<(Name, &[u8])> = None;
        let mut after_move = false;
        let mut after_junk = None;
        while let Some(token) = lexer.next() {
            match token {
                Token::Move(player, [x, y]) => {
                    self.push(GoAction::Turn(player, Some(Cell::new(x - b'a', y - b'a'))));
                    (current, after_move) = (None, true);
                }
                Token::Property(name, value) => {
                    self.properties.extend(keeps_properties.then_some((name, value)));
                    self.set(name, value);
                    if name.as_bytes() == b"CA" {
                        self.charset_property.get_or_insert(lexer.start..lexer.end);
                    }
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
