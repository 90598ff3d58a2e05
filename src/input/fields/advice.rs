//! Looks through a record that could not be read, for the options that would read it.
//!
//! Advice is given only where one reading stands out, since a wrong one could change a verdict.

use super::draft::size;
use super::field::{Field, fold, with_folded};
use super::move_list::MoveList;
use super::move_reader::read_moves;
use super::options::Options;
use super::shape::Shape;
use super::value::{Value, for_each_child};
use crate::problem::{Cause, typed};
use crate::record::Record;

/// A value at any depth of a record.
pub struct Leaf<'a> {
    path: Vec<String>,
    value: Value<'a>,
    /// The first step of its path that picks one record out of a list, or out of an object that stands for one.
    pick: Option<usize>,
}

const MAX_LEAVES: usize = 400;
const MAX_DEPTH: usize = 6;
const SIZE_NAMES: [&str; 7] =
    ["size", "boardsize", "gridsize", "boardwidth", "width", "dimension", "dim"];
const OTHER_ID_NAMES: [&str; 5] = ["matchid", "match", "game", "roomid", "room"];
const OTHER_MOVE_NAMES: [&str; 6] = ["cell", "square", "coord", "coords", "position", "pos"];
const CHESS_NAMES: [&str; 8] =
    ["pgn", "fen", "initialfen", "eco", "openingeco", "tcn", "timeclass", "perf"];
const GO_NAMES: [&str; 2] = ["sgf", "komi"];

/// Whether a fault may only mean that the record's values are under other names, or of another game.
pub fn may_help(record: &Record) -> bool {
    record.problems.fault().is_some_and(|fault| {
        let is_no_move = matches!(
            fault.cause,
            Cause::NotAMove { .. } | Cause::BareNumber { .. } | Cause::NoCoordinates { .. }
        );
        let is_early = is_no_move && fault.at.turn.is_some_and(|turn| turn < 30);
        is_early
            || matches!(
                fault.cause,
                Cause::NoMoves { .. }
                    | Cause::NoSize { .. }
                    | Cause::MovesAreCounted { .. }
                    | Cause::DisputedMoves
                    | Cause::NotTwoPlayers { .. }
            )
    })
}

/// The named values of a record, and those inside them.
pub fn leaves<'a>(names: &[impl AsRef<str>], values: &[Value<'a>]) -> Vec<Leaf<'a>> {
    let leaf = |(name, value): (&_, &Value<'a>)| Leaf {
        path: vec![AsRef::<str>::as_ref(name).to_owned()],
        value: value.clone(),
        pick: None,
    };
    let mut leaves: Vec<Leaf> = names.iter().zip(values).take(MAX_LEAVES).map(leaf).collect();
    let mut next = 0;
    while let Some(Leaf { path, value, pick }) =
        leaves.get(next).filter(|it| it.path.len() < MAX_DEPTH)
    {
        let mut children = Vec::new();
        let [mut objects, mut others] = [0, 0];
        for_each_child(value.as_str(), |key, child| {
            *(if child.as_str().starts_with('{') { &mut objects } else { &mut others }) += 1;
            children.extend((children.len() < 40).then(|| (key.to_owned(), child.to_owned_text())));
        });
        let first_key =
            |(_, child): &(String, Value)| child.as_str().split('"').nth(1).map(str::to_owned);
        let are_alike = objects > 1
            && others == 0
            && children.windows(2).all(|two| first_key(&two[0]) == first_key(&two[1]));
        let is_list = value.as_str().starts_with('[')
            || (are_alike && leaves[next].field() != Some(Field::Players));
        let pick = pick.or(is_list.then_some(path.len()));
        // Of a list, one element shows what the others are like.
        let shown = children.into_iter().take(if is_list {
            objects.min(1)
        } else {
            MAX_LEAVES.saturating_sub(leaves.len())
        });
        let inner: Vec<Leaf> = shown
            .map(|(key, value)| Leaf { path: [&path[..], &[key]].concat(), value, pick })
            .collect();
        leaves.extend(inner);
        next += 1;
    }
    leaves
}

/// Replaces the record's fault with one that has a cure, if the leaves show one.
pub fn advise(record: &mut Record, leaves: &[Leaf], options: &Options) {
    let Some(fault) = record.problems.fault() else { return };
    let better = match &fault.cause {
        _ if let Some(other) = other_game(leaves) => other,
        Cause::NoSize { .. } => Cause::NoSize {
            cure: size_option(&leaves.iter().collect::<Vec<_>>(), 0, None).map(Into::into),
        },
        Cause::NoMoves { .. } | Cause::MovesAreCounted { .. } | Cause::DisputedMoves => {
            match options_for(leaves, options) {
                Some(cure) => Cause::NoMoves { cure: Some(cure.into()) },
                None => return,
            }
        }
        _ => return,
    };
    if matches!(better, Cause::OtherGame { .. }) {
        record.moves.clear();
    }
    record.problems.overrule(better);
}

/// The options that would read the moves among these leaves, and what goes with them.
pub fn options_for(leaves: &[Leaf], options: &Options) -> Option<String> {
    let read = |leaf: &Leaf| {
        Some(read_moves(leaf.value.as_str(), options)).filter(|list| list.fault.is_none())
    };
    let is_moves = |leaf: &&Leaf| match leaf.field() {
        // A report may have kept the moves of its games, but is no log.
        _ if leaf.path.len() > 1 && leaf.path[0] == "kept" => false,
        Some(Field::Moves) => {
            read(leaf).is_some_and(|list| !list.points.is_empty())
                || leaf.value.as_str().starts_with("[") && leaf.path.len() > 1
        }
        _ => read(leaf).is_some_and(|list| list.points.len() >= 3),
    };
    let candidates = || leaves.iter().filter(is_moves);
    let Some(moves) = only(candidates())
        .or_else(|| only(candidates().filter(|leaf| leaf.field() == Some(Field::Moves))))
    else {
        let holder = only(leaves.iter().filter(|leaf| leaf.is_a_record_as_text()));
        return holder.map(|it| option(Field::Record, &it.path)).or_else(|| {
            Some(wrapper_option(leaves).unwrap_or(single_move_options(leaves, options)?))
        });
    };
    // A collector of logs holds each record as text, under a key of its own.
    let holder =
        leaves.iter().find(|leaf| leaf.path[..] == moves.path[..1] && moves.path.len() > 1);
    if let Some(holder) = holder.filter(|it| it.is_a_record_as_text()) {
        return Some(option(Field::Record, &holder.path));
    }
    // The steps that lead to the record, and then those within it.
    let depth = moves.pick.map_or(0, |pick| pick + 1);
    let own: Vec<&Leaf> = leaves
        .iter()
        .filter(|leaf| leaf.path.len() > depth && leaf.path[..depth] == moves.path[..depth])
        .collect();
    let mut found =
        Vec::from_iter(moves.pick.map(|pick| option(Field::Games, &moves.path[..pick])));
    if depth == 0 || moves.path.len() > depth + 1 || moves.field() != Some(Field::Moves) {
        found.push(option(Field::Moves, moves.path.get(depth..).filter(|path| !path.is_empty())?));
    }
    found.extend(size_option(&own, depth, read(moves).as_ref()));
    for field in [Field::Players, Field::P1, Field::P2, Field::Result, Field::Reason] {
        let nested = only(own.iter().filter(|leaf| leaf.field() == Some(field)))
            .filter(|leaf| leaf.path.len() > depth + 1 && leaf.is_single(depth));
        found.extend(nested.map(|leaf| option(field, &leaf.path[depth..])));
    }
    Some(found.join(" "))
}

/// For records whose fields all lie in one object. What stands beside that only says when it was logged.
fn wrapper_option(leaves: &[Leaf]) -> Option<String> {
    let mut read = leaves.iter().filter(|leaf| {
        leaf.field().is_some_and(|field| !matches!(field, Field::Time | Field::Date))
    });
    let first = read.next().filter(|leaf| leaf.path.len() == 2)?;
    read.all(|leaf| leaf.path.len() > 1 && leaf.path[0] == first.path[0])
        .then(|| option(Field::Record, &first.path[..1]))
}

/// For an event whose move lies inside it, or stands under a name that is not read.
fn single_move_options(leaves: &[Leaf], options: &Options) -> Option<String> {
    let single = || leaves.iter().filter(|leaf| leaf.pick.is_none());
    let nested =
        |field| only(single().filter(|leaf| leaf.field() == Some(field) && leaf.path.len() > 1));
    let named = |names: &[&str]| only(single().filter(|leaf| names.contains(&&*leaf.name())));
    let id = named(&["gameid"]).or_else(|| named(&OTHER_ID_NAMES))?;
    let mut found = Vec::new();
    if id.path.len() > 1 || id.field().is_none() {
        found.push(option(Field::Id, &id.path));
    }
    if nested(Field::X).and(nested(Field::Y)).or(nested(Field::Move)).is_none() {
        let cell = named(&OTHER_MOVE_NAMES)?;
        let list = read_moves(cell.value.as_str(), options);
        (list.fault.is_none() && list.points.len() == 1).then_some(())?;
        found.push(option(Field::Move, &cell.path));
    }
    let parts = [Field::X, Field::Y, Field::Move, Field::Turn, Field::Player];
    found.extend(parts.into_iter().filter_map(|field| Some(option(field, &nested(field)?.path))));
    Some(found.join(" "))
}

/// The option for the one value that is named like a board's size, unless it is read already.
fn size_option(leaves: &[&Leaf], depth: usize, moves: Option<&MoveList>) -> Option<String> {
    let fits = |size: u8| {
        moves.is_none_or(|list| list.points.iter().all(|point| point.x.max(point.y) <= size.into()))
    };
    let is_size = |leaf: &&&Leaf| {
        let name = leaf.name();
        let written = leaf.value.as_str();
        // A nested `size` may as well be that of a page, a team or a file.
        let parent = leaf.path[depth..].iter().rev().nth(1).map(|it| fold(it));
        let is_of_a_board = name.starts_with("board")
            || parent.is_none_or(|it| {
                ["board", "grid", "game", "config", "setting", "option", "rule", "state", "data"]
                    .iter()
                    .any(|word| it.contains(word))
            });
        (SIZE_NAMES.contains(&&*name) || written.contains(['x', '×']))
            && is_of_a_board
            && leaf.is_single(depth)
            && size(written).is_ok_and(fits)
    };
    let leaf = only(leaves.iter().filter(is_size))?;
    (leaf.path.len() > depth + 1 || leaf.field() != Some(Field::Size))
        .then(|| option(Field::Size, &leaf.path[depth..]))
}

/// The JSON or CSV of a chess or Go site has moves that Jelmata's rules would happily replay.
pub fn other_game(leaves: &[Leaf]) -> Option<Cause> {
    let has = |names: &[&str]| leaves.iter().any(|leaf| names.contains(&&*leaf.name()));
    let has_side = |side: &str| leaves.iter().any(|leaf| leaf.name().starts_with(side));
    let moves = leaves
        .iter()
        .find(|leaf| leaf.field() == Some(Field::Moves))
        .map_or("", |leaf| leaf.value.as_str());
    let words: Vec<&[u8]> = moves
        .split([' ', ',', '"', '[', ']'])
        .filter(|it| it.starts_with(char::is_alphabetic))
        .map(str::as_bytes)
        .take(30)
        .collect();
    let is_only_chess = |word: &&[u8]| {
        matches!(
            word,
            [b'O', b'-', b'O', ..]
                | [
                    b'K' | b'Q' | b'R' | b'B' | b'N' | b'a'..=b'h',
                    b'x',
                    b'a'..=b'h',
                    b'1'..=b'8',
                    ..
                ]
                | [b'N' | b'Q' | b'K' | b'R', b'a'..=b'h', b'1'..=b'8', ..]
                | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
        )
    };
    let opens_with_pawns =
        matches!(words[..], [[b'a'..=b'h', b'3' | b'4'], [b'a'..=b'h', b'5' | b'6'], ..]);
    let is_chess = has(&CHESS_NAMES)
        || words.iter().any(is_only_chess)
        || (has_side("white") && has_side("black") && (opens_with_pawns || has(&["variant"])));
    if has(&GO_NAMES) {
        return Some(Cause::OtherGame { game: "Go", format: "SGF" });
    }
    is_chess.then_some(Cause::OtherGame { game: "chess", format: "PGN" })
}

/// The first few names that hold `score`, and are not read.
pub fn unread_scores(names: &[String], shape: &Shape) -> Vec<String> {
    let is_unread = |&(column, name): &(usize, &String)| {
        let is_a_score = name.len() < 64
            && fold(name).contains("score")
            && with_folded(name, Field::spelled).is_none();
        is_a_score
            && shape.targets().all(|(read, target)| read != column || target.field().is_none())
    };
    names.iter().enumerate().filter(is_unread).take(8).map(|(_, name)| name.clone()).collect()
}

/// The options that would read unread names of scores, if their sides can be told.
pub fn score_options(names: &[String]) -> Option<String> {
    let of_side = |words: [&str; 2]| {
        only(names.iter().filter(|name| words.iter().any(|word| fold(name).contains(word))))
    };
    match (of_side(["green", "1"]), of_side(["cyan", "2"]), names) {
        (Some(p1), Some(p2), _) if p1 != p2 => Some(
            [(Field::P1Score, p1), (Field::P2Score, p2)]
                .map(|(field, name)| option(field, std::slice::from_ref(name)))
                .join(" "),
        ),
        (None, None, [_]) => Some(option(Field::Scores, names)),
        _ => None,
    }
}

pub fn option(field: Field, path: &[String]) -> String {
    format!("--field {}", typed(&format!("{}={}", field.name(), path.join("."))))
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

impl Leaf<'_> {
    fn name(&self) -> String {
        self.path.last().map_or(String::new(), |name| fold(name))
    }

    fn field(&self) -> Option<Field> {
        with_folded(self.path.last()?, Field::spelled)
    }

    /// Whether it is a string of JSON that names its game, perhaps after a logger's prefix.
    fn is_a_record_as_text(&self) -> bool {
        let text = self.value.as_str();
        let mut names_a_game = false;
        for_each_child(&text[text.find('{').unwrap_or(0)..], |key, _| {
            names_a_game |=
                matches!(with_folded(key, Field::spelled), Some(Field::Id | Field::Moves));
        });
        let is_of_a_collector =
            ["log", "message", "msg", "line", "textpayload"].contains(&&*self.name());
        self.path.len() == 1
            && matches!(self.value, Value::Text(_))
            && names_a_game
            && is_of_a_collector
    }

    /// Whether the record that starts at `depth` has just one of it, and not one in each element of a list.
    fn is_single(&self, depth: usize) -> bool {
        self.path[depth..].iter().all(|step| step.parse::<usize>().is_err())
    }
}
