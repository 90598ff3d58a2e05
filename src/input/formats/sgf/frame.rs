//! Finds the games of a collection. One that is cut off ends where the next plainly starts.

use super::charset;
use super::lex::{Lexer, Name, Token, name_before_value};
use crate::input::formats::collection::{Bounds, Piece};
use crate::input::source::LOOKAHEAD;

pub struct SgfBounds {
    /// The file as a whole said what its encoding is, which beats a game's `CA`.
    pub is_utf8: bool,
}

/// FF[4] allows these in a game's first node only.
const ROOT: [&[u8]; 5] = [b"GM", b"FF", b"SZ", b"CA", b"AP"];
/// And these in one node on any path through a game.
const GAME_INFO: [&[u8]; 8] = [b"PB", b"PW", b"EV", b"GN", b"DT", b"RE", b"KM", b"RO"];
const ROOT_BITS: u16 = (1 << ROOT.len()) - 1;
/// How much of a node outside any game is looked at.
const NODE: usize = 256;

fn bit(name: Name) -> u16 {
    ROOT.iter()
        .chain(&GAME_INFO)
        .position(|known| *known == name.as_bytes())
        .map_or(0, |place| 1 << place)
}

impl SgfBounds {
    fn game(&self, data: &[u8], last: bool) -> Option<Piece> {
        let mut lexer = Lexer::new(data, self.is_utf8);
        lexer.is_partial = !last;
        let mut depth = 0_usize;
        // The `(` whose first node is being read, and how many nodes have followed it.
        let mut branch = None;
        let mut nodes = 0;
        // What the game's trunk has said.
        let mut seen = 0;
        let mut is_trunk = true;
        while let Some(token) = lexer.next() {
            match token {
                Token::Move(..) => branch = None,
                Token::Open => {
                    is_trunk = depth == 0;
                    branch = (!is_trunk).then_some(lexer.start);
                    nodes = 0;
                    depth += 1;
                }
                Token::Close if depth <= 1 => return Some(Piece::Game(lexer.end)),
                Token::Close => (depth, branch) = (depth - 1, None),
                Token::Node => (branch, nodes) = (branch.filter(|_| nodes == 0), nodes + 1),
                Token::Property(name, value) => {
                    if let Some(start) = branch.filter(|_| bit(name) & (ROOT_BITS | seen) != 0) {
                        return Some(Piece::Cut(start));
                    }
                    seen |= if is_trunk { bit(name) } else { 0 };
                    if let Some(start) = swallowed_start(value) {
                        return Some(Piece::Cut(lexer.end - 1 - value.len() + start));
                    }
                }
                Token::FurtherValue(value) => {
                    if let Some(start) = swallowed_start(value) {
                        return Some(Piece::Cut(lexer.start + 1 + start));
                    }
                }
                Token::OpenValue | Token::Junk => {}
            }
        }
        None
    }

    fn between_games(&self, text: &[u8]) -> Option<Piece> {
        match text.iter().take_while(|byte| byte.is_ascii()).count() {
            0 if self.is_utf8 && charset::has_moves_misread_as_utf16(text) => Some(Piece::Broken),
            0 => Some(Piece::Gap(text.len())),
            ascii => Some(Piece::Gap(ascii)),
        }
    }

    /// Whether the node that opens `data` has a move among its properties.
    fn has_move(&self, data: &[u8]) -> bool {
        let mut node = Lexer::new(&data[1..data.len().min(NODE)], self.is_utf8).map_while(
            |token| match token {
                Token::Property(name, _) => Some(name.is_move()),
                _ => None,
            },
        );
        name_before_value(data[1..].trim_ascii_start()).is_some_and(|(name, _)| name.is_move())
            || node.any(|is_move| is_move)
    }

    /// The game-info and root properties in the first node of the game that opens `data`.
    fn first_node_info(&self, data: &[u8]) -> u16 {
        let tokens = Lexer::new(&data[..data.len().min(4096)], self.is_utf8).skip(1);
        let properties =
            tokens.skip_while(|token| *token == Token::Node).map_while(|token| match token {
                Token::Property(name, _) => Some(bit(name)),
                Token::FurtherValue(_) => Some(0),
                _ => None,
            });
        properties.fold(0, |all, bit| all | bit)
    }
}

impl Bounds for SgfBounds {
    fn piece(&self, data: &[u8], last: bool) -> Option<Piece> {
        match memchr::memchr2(b'(', b';', data).unwrap_or(data.len()) {
            0 => {}
            // Text that is not ASCII is judged as a whole.
            len if len == data.len() && !last && len < LOOKAHEAD && !data[0].is_ascii() => {
                return None;
            }
            len => return self.between_games(&data[..len.min(LOOKAHEAD)]),
        }
        let after = data[1..].trim_ascii_start();
        let after_node = after.strip_prefix(b";").unwrap_or(after).trim_ascii_start();
        let is_undecided = after_node.len() < NODE
            && after_node
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace());
        match data[0] {
            _ if is_undecided && !last => None,
            b'(' if starts_game(data) => self.game(data, last),
            _ if data.len() < NODE && !last => None,
            b'(' if is_undecided && (after.is_empty() || after[0] == b';') => None,
            // Moves outside any game mean that a bracket is missing or one too many.
            b';' if self.has_move(data) => Some(Piece::Broken),
            b'(' if after.starts_with(b"\0;\0") => Some(Piece::Broken),
            b'(' if after.starts_with(b";") && is_cut_in_a_name(after_node) => Some(Piece::Broken),
            _ => Some(Piece::Gap(1)),
        }
    }

    /// A variation looks like a game, so a start must have game information. Only where the broken
    /// game has none itself does the start of a line have to do.
    fn next_game(&self, data: &[u8]) -> Option<usize> {
        let is_bare = !starts_game(data) || self.first_node_info(data) == 0;
        memchr::memchr_iter(b'(', data).filter(|&at| at > 0 && starts_game(&data[at..])).find(
            |&at| {
                (is_bare && matches!(data[at - 1], b'\n' | b'\r'))
                    || self.first_node_info(&data[at..]) != 0
            },
        )
    }
}

/// Whether the next game starts in the middle of the first property's name.
fn is_cut_in_a_name(node: &[u8]) -> bool {
    let name = node.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    name > 0 && starts_game(node[name..].trim_ascii_start())
}

/// A value that was cut off runs on to the first `]` of the next game, and so ends with that game's
/// start: `(;GM[1`. Returns the offset of its `(`.
#[inline]
fn swallowed_start(value: &[u8]) -> Option<usize> {
    let bracket = memchr::memrchr2(b'[', b']', value).filter(|&at| value[at] == b'[')?;
    let start = memchr::memrchr(b'(', &value[..bracket])?;
    let node = value[start + 1..].trim_ascii_start().strip_prefix(b";")?.trim_ascii_start();
    name_before_value(node)
        .filter(|&(_, at)| node.len() - at == value.len() - bracket)
        .map(|_| start)
}

/// Whether `data` opens a game, rather than a remark in brackets.
pub fn starts_game(data: &[u8]) -> bool {
    let Some(rest) = data.strip_prefix(b"(").map(<[u8]>::trim_ascii_start) else { return false };
    match rest.strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
        Some(node) => matches!(node, [b';' | b'(' | b')', ..]) || name_before_value(node).is_some(),
        None => {
            rest.first().is_some_and(u8::is_ascii_uppercase) && name_before_value(rest).is_some()
        }
    }
}
