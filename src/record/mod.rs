//! What a log says about a game, whatever its format. Nothing here has been checked against the rules.
//!
//! A [`Record`] has three parts: the labels that name the game, the claims about how it ended, and
//! its moves. Readers in `input` make it, and `games` replays it.

mod alias;
mod claims;
mod coordinates;
pub mod date;
mod endings;
mod fingerprint;
pub mod names;
mod published;

use std::borrow::Cow;
use std::sync::Arc;

pub use alias::{Alias, Aliases};
pub use claims::Claims;
pub use coordinates::{Base, Coordinates, Point, Spelling, Style};
pub use endings::{Endings, GivingUp};
pub use published::{Masks, published_label};

use crate::mirror::{Cell, Outcome, Player};
use crate::problem::{Cause, GameMark, Problem, Problems, clipped};

/// A value as the log has it, borrowed from the input where possible.
pub type Text<'a> = Option<Cow<'a, str>>;

#[derive(Debug, Default, PartialEq)]
pub struct Record<'a> {
    pub labels: Labels<'a>,
    pub claims: Claims<'a>,
    pub moves: Moves<'a>,
    /// What the reader met. If one is a fault, the moves that were read before it still count.
    pub problems: Problems,
    /// The players as the log names them, if an alias has renamed one.
    pub unaliased_players: Option<Box<[Text<'a>; 2]>>,
    /// In a log of moves, a record of its own comes before the game's first move.
    pub is_announced: bool,
    /// In a log of moves, where each of them stands.
    pub move_lines: Option<&'a MoveLines>,
    /// The text that it was read from.
    pub source: Cow<'a, [u8]>,
}

impl<'a> Record<'a> {
    pub fn players_before_aliases(&self) -> &[Text<'a>; 2] {
        self.unaliased_players.as_deref().unwrap_or(&self.labels.players)
    }

    /// Whether a move or a result was read.
    pub fn shows_play(&self) -> bool {
        self.claims.has_result()
            || !matches!(&self.moves, Moves::Jelmata(moves) if moves.points.is_empty())
    }

    /// Makes a record invalid that was read without a fault, but whose reading is not the only one. None of its
    /// moves is replayed.
    #[cold]
    pub fn reject(&mut self, cause: Cause) {
        if self.problems.fault().is_none() {
            self.moves.clear();
            self.problems.add(cause);
        }
    }

    /// For a record that says that its second player moved first.
    #[cold]
    pub fn swap_sides(&mut self) {
        self.labels.players.reverse();
        self.labels.player_ids.iter_mut().for_each(|it| it.ids.reverse());
        self.claims.scores.reverse();
        if let Some(Outcome::Win(winner)) = &mut self.claims.outcome {
            *winner = winner.opponent();
        }
    }

    /// `place` is the record's place in its file.
    pub fn mark(&self, place: u64) -> Box<GameMark> {
        let id = self.labels.id.as_deref().map(str::to_owned);
        Box::new(GameMark {
            record: place,
            id,
            title: self.labels.title(),
            fingerprint: self.fingerprint(),
        })
    }
}

/// The lines of a game's moves, where each has its own.
#[derive(Debug, Default, PartialEq)]
pub struct MoveLines {
    pub lines: Box<[u32]>,
    /// The place of each move that stands in another file than the one before. `None` is the game's first file.
    pub other_files: Box<[(usize, Option<Arc<str>>)]>,
}

impl MoveLines {
    /// Points a problem of one turn at that turn's line.
    pub fn locate(&self, mut problem: Problem) -> Problem {
        let place = problem.at.turn.and_then(|turn| (turn as usize).checked_sub(1));
        if let Some((place, &line)) = place
            .and_then(|it| Some((it, self.lines.get(it)?)))
            .filter(|_| problem.at.row.is_none())
        {
            let file = self.other_files.iter().rfind(|(first, _)| *first <= place);
            problem.at.row = Some(line.into());
            problem.at.row_file = file.and_then(|(_, file)| file.clone());
        }
        problem
    }
}

/// What names a game.
#[derive(Debug, Default, PartialEq)]
pub struct Labels<'a> {
    pub id: Text<'a>,
    pub event: Text<'a>,
    pub round: Text<'a>,
    /// When the game was played, as the log writes it.
    pub date: Text<'a>,
    pub players: [Text<'a>; 2],
    /// Few logs give these.
    pub player_ids: Option<Box<PlayerIds<'a>>>,
    /// Hashes of what else tells two games with one id apart, each 0 if there is nothing: when the game began, and
    /// how many such games its log of moves has had.
    pub occasion: [u32; 2],
    /// The values of `--keep`, in its order. Absent values at the end may be left out.
    pub kept: Vec<Text<'a>>,
    /// They come from a row whose cells may have shifted, or from text that shows no sign of a game.
    pub may_be_other_text: bool,
}

/// What tells two players with one name apart.
#[derive(Debug, Default, PartialEq)]
pub struct PlayerIds<'a> {
    pub ids: [Text<'a>; 2],
    /// The names or paths by which `--field` reads them.
    pub sources: [&'static str; 2],
}

impl<'a> Labels<'a> {
    /// The occasion of a joined game as text: its count, and then any hash of its start.
    pub fn rematch(&self) -> Option<String> {
        match self.occasion {
            [_, 0] => None,
            [0, count] => Some(count.to_string()),
            [start, count] => Some(format!("{count}-{start:x}")),
        }
    }

    /// Text of any other form than [`Labels::rematch`] gives means something else.
    pub fn read_rematch(&mut self, written: &str) {
        let (count, start) = written.split_once('-').unwrap_or((written, "0"));
        if let (Ok(start), Ok(count)) = (u32::from_str_radix(start, 16), count.parse()) {
            self.occasion = [start, count];
        }
    }

    /// The first id that is given for a side counts.
    pub fn set_player_id(&mut self, side: Player, id: Text<'a>, sources: [&'static str; 2]) {
        if id.is_some() {
            let known = &mut self
                .player_ids
                .get_or_insert_with(|| Box::new(PlayerIds { sources, ids: [None, None] }))
                .ids[side.index()];
            *known = known.take().or(id);
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text<'a>> {
        [&self.id, &self.event, &self.round, &self.date]
            .into_iter()
            .chain(&self.players)
            .chain(&self.kept)
    }

    /// The id or else the players, by which people know the game.
    pub fn title(&self) -> String {
        let players = || {
            self.players.iter().flatten().map(|name| clipped(name)).collect::<Vec<_>>().join(" vs ")
        };
        self.id.as_deref().map_or_else(players, |id| clipped(id).into_owned())
    }

    /// `Ada vs Ben`, if either has a name.
    pub fn pairing(&self) -> Option<String> {
        let [p1, p2] = Player::BOTH.map(|side| clipped(self.player(side).unwrap_or("?")));
        (!self.is_nameless()).then(|| format!("{p1} vs {p2}"))
    }

    pub fn is_nameless(&self) -> bool {
        self.players.iter().all(Option::is_none)
    }

    /// The value of the kept field at this place.
    pub fn kept_at(&self, place: usize) -> Option<&str> {
        self.kept.get(place)?.as_deref()
    }

    pub fn player(&self, player: Player) -> Option<&str> {
        self.players[player.index()].as_deref()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Moves<'a> {
    Jelmata(JelmataMoves),
    Chess(ChessMoves<'a>),
    Go(GoMoves),
}

impl Moves<'_> {
    /// How a Jelmata record's numbers were read.
    pub fn coordinates(&self) -> Coordinates {
        if let Moves::Jelmata(moves) = self {
            moves.spelling.coordinates
        } else {
            Coordinates::default()
        }
    }

    /// A Jelmata game's stones.
    pub fn points(&self) -> &[Point] {
        if let Moves::Jelmata(moves) = self { &moves.points } else { &[] }
    }

    /// Drops every move, for a record of which none can be trusted.
    pub fn clear(&mut self) {
        match self {
            Moves::Jelmata(moves) => moves.points.clear(),
            Moves::Chess(moves) => moves.moves.clear(),
            Moves::Go(moves) => moves.actions.clear(),
        }
    }
}

impl Default for Moves<'_> {
    fn default() -> Self {
        Moves::Jelmata(JelmataMoves::default())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JelmataMoves {
    /// From 2 to 64. Absent only when there are no points.
    pub size: Option<u8>,
    pub points: Vec<Point>,
    pub spelling: Spelling,
    /// The record has a field of moves, even if that is empty or was not replayed.
    pub were_given: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChessMoves<'a> {
    pub variant: Text<'a>,
    pub fen: Text<'a>,
    /// The main line, as written.
    pub moves: Vec<&'a str>,
    /// The mark that should end the game's text, if that has none.
    pub missing_mark: Option<&'static str>,
}

/// Signs that judge a chess move or position, and say nothing of which move was played.
pub const CHESS_GLYPHS: &str = "±∓⩲⩱∞‼⁇⁉⁈†‡□→↑⇆⇄Δ∆⊙⨀○◯⟳↻⌓∇⊕⨁≤≥⩽⩾⊥⇔⟺⇗↗⊞≪≫⟪⟫∟⌐△▽";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoMoves {
    /// From 2 to 52. Absent only when there are no actions.
    pub size: Option<u8>,
    pub actions: Vec<GoAction>,
    /// That of the record's text, if it is known.
    pub charset: Option<&'static encoding_rs::Encoding>,
    /// Where the record's text has its `CA` property.
    pub charset_property: Option<std::ops::Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoAction {
    /// Fills the rectangle between two corners with a player's stones, or clears it.
    Setup(Option<Player>, Cell, Cell),
    /// A stone, or a pass.
    Turn(Player, Option<Cell>),
}
