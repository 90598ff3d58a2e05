//! The fast version of `move_reader::read_slow`, for a JSON move list, which is most of the bytes of a log.
//!
//! It knows only the common forms: pairs of small numbers, names, and flat objects. On anything else
//! it gives up and `move_reader::read_slow` starts again. A property test holds the two equal.

use std::ops::Range;

use super::cursor::Cursor;
use super::field::Field;
use super::move_list::MoveList;
use super::move_text;
use super::options::Options;
use super::same_shape::{self, Model};
use super::schema::{Purpose, Target};
use crate::input::text;
use crate::limits::MAX_CELLS;
use crate::record::Style;

/// A number, and where it stands.
type Number = (i16, Range<usize>);

/// Reads the list at the start of `text`, and returns it with its length.
#[inline]
pub fn read_fast(text: &str, options: &Options) -> Option<(MoveList, usize)> {
    let mut cursor = Cursor::new(text);
    cursor.take(b'[')?;
    let mut list = MoveList::default();
    list.points.reserve((text.len() / 5).min(MAX_CELLS));
    if cursor.take(b']').is_some() {
        return Some((list, cursor.offset()));
    }
    let mut plan = Vec::new();
    loop {
        let (first, start) = (cursor.peek()?, cursor.offset());
        let numbers = match first {
            b'[' => Some((pair(&mut cursor)?, Style::Pair)),
            b'0'..=b'9' if options.coordinates.cell_index => {
                list.push_cell_number(
                    cursor.simple_scalar().filter(|it| it.len() < 5 && !it.contains('.'))?,
                    options.coordinates,
                );
                None
            }
            b'"' => names(&mut cursor, &mut list).map(|()| None)?,
            _ => object(&mut cursor, &mut plan, &mut list, options)?,
        };
        if let Some(([(x, _), (y, _)], style)) = numbers {
            list.push_numbers(x, y, style, options.coordinates);
        }
        if cursor.take(b',').is_none() {
            cursor.take(b']')?;
            return Some((list, cursor.offset()));
        }
        if let Some(([(_, x), (_, y)], style)) = numbers.filter(|_| {
            list.points.len() == 1 && list.movers.is_empty() && !list.numbers.is_in_use()
        }) {
            cursor.peek()?;
            let y_first = y.start < x.start;
            let model = Model {
                whole: start..cursor.offset(),
                numbers: if y_first { [y, x] } else { [x, y] },
            };
            cursor.advance(
                same_shape::read(text.as_bytes(), &model, &mut list.points) - model.whole.end,
            );
            if y_first || options.coordinates.row_first || options.coordinates.base.number() != 0 {
                for point in &mut list.points[1..] {
                    let (x, y) = if y_first { (point.y, point.x) } else { (point.x, point.y) };
                    *point = options.coordinates.point(x, y, style);
                }
            }
        }
    }
}

#[inline]
fn number(cursor: &mut Cursor) -> Option<Number> {
    let start = cursor.peek().map(|_| cursor.offset())?;
    Some((cursor.small_number()?, start..cursor.offset()))
}

#[inline]
fn pair(cursor: &mut Cursor) -> Option<[Number; 2]> {
    cursor.take(b'[')?;
    let first = number(cursor)?;
    cursor.take(b',')?;
    let second = number(cursor)?;
    cursor.take(b']').map(|()| [first, second])
}

/// One name or, while they are as short as can be, several.
#[inline]
fn names(cursor: &mut Cursor, list: &mut MoveList) -> Option<()> {
    let split = |&[open, letter, digit, close, comma]: &[u8; 5]| {
        (letter, digit, [open, close, comma] == *b"\"\",")
    };
    cursor.advance(move_text::short_names(cursor.bytes(), &mut list.points, split));
    list.push(move_text::name(cursor.unescaped_string()?.as_bytes())?, Style::Name);
    Some(())
}

/// One key of the objects in a list. The keys are resolved once, and again only where an object has others.
struct Step<'a> {
    /// What stands before the value, such as `,"x":`.
    lead: &'a str,
    field: Option<Field>,
}

/// Reads an object, and returns its two numbers. If it has a cell's name instead, that is added to the list.
#[inline]
fn object<'a>(
    cursor: &mut Cursor<'a>,
    plan: &mut Vec<Step<'a>>,
    list: &mut MoveList,
    options: &Options,
) -> Option<Option<([Number; 2], Style)>> {
    let [mut x, mut y] = [None, None];
    let [mut player, mut colour] = [None, None];
    let (mut turn, mut cell, mut both) = (None, None, None);
    for column in 0.. {
        let field = match plan.get(column).filter(|step| cursor.take_text(step.lead).is_some()) {
            Some(step) => step.field,
            None if column > 0 && cursor.take(b'}').is_some() => break,
            None => resolve_key(cursor, plan, column, list, options)?,
        };
        let is_first = match field {
            None => cursor.simple_scalar().is_some(),
            Some(Field::X) => x.replace(number(cursor)?).is_none(),
            Some(Field::Y) => y.replace(number(cursor)?).is_none(),
            Some(Field::Player) => player.replace(cursor.simple_scalar()?).is_none(),
            Some(Field::Colour) => colour.replace(cursor.simple_scalar()?).is_none(),
            Some(Field::Move) if cursor.peek()? == b'[' => both.replace(pair(cursor)?).is_none(),
            Some(Field::Move) => {
                cell.replace(move_text::name(cursor.unescaped_string()?.as_bytes())?).is_none()
            }
            Some(field) => turn.replace((field, cursor.simple_scalar()?)).is_none(),
        };
        is_first.then_some(())?;
    }
    turn.is_none_or(|(field, turn)| list.number_move(field, text::trim(turn))).then_some(())?;
    if let Some(player) = player {
        list.name_mover(text::trim(player));
    }
    if let Some(colour) = colour {
        list.name_colour(text::trim(colour));
    }
    match (x, y, both, cell) {
        (Some(x), Some(y), None, None) => Some(Some(([x, y], Style::Labelled))),
        (None, None, Some(both), None) => Some(Some((both, Style::Pair))),
        (None, None, None, Some(cell)) => {
            list.push(cell, Style::Name);
            Some(None)
        }
        _ => None,
    }
}

/// Reads the key of this column, and puts it into the plan.
#[inline(never)]
fn resolve_key<'a>(
    cursor: &mut Cursor<'a>,
    plan: &mut Vec<Step<'a>>,
    column: usize,
    list: &mut MoveList,
    options: &Options,
) -> Option<Option<Field>> {
    let rest = cursor.rest();
    cursor.take(if column == 0 { b'{' } else { b',' })?;
    let field = field_of(cursor.key()?, options)?;
    field.into_iter().for_each(|it| list.fields_met.insert(Target::Field(it)));
    plan.truncate(column);
    plan.push(Step { lead: rest.get(..rest.len() - cursor.bytes().len())?, field });
    Some(field)
}

/// The field of a move that a key is, if any. `None` if it is several, or only perhaps one.
fn field_of(key: &str, options: &Options) -> Option<Option<Field>> {
    let mut only = Some(None);
    options.schema.for_each_use(text::trim(key), Purpose::Game, |it| {
        if let Some(field) = it.target.field().filter(|field| field.is_of_a_move()) {
            only = (only == Some(None) && it.rank == 0).then_some(Some(field));
        }
    });
    only
}
