//! Notation against cozy-chess's own move generator, and the variants' symmetry.

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Color, Move, Piece, Square};
use proptest::prelude::*;

use super::bare_board::BareBoard;
use super::notation::{self, letter};
use super::position::{Action, Position};
use super::standard_fast::{self, Standard};
use super::variants::Mirrored;
use super::{ChessRules, fen, replay};
use crate::games::Rules;
use crate::mirror::{Symmetries, Tracker};
use crate::problem::chess::Refusal;
use crate::record::ChessMoves;
use crate::verdict::{Figure, Trace};

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut legal = Vec::new();
    board.generate_moves(|moves| {
        legal.extend(moves);
        false
    });
    legal
}

/// The positions of a random game, from the usual start or one of Chess960.
fn random_game(seed: u64, chess960: bool) -> impl Iterator<Item = Board> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let start = if chess960 { Board::chess960_startpos(rng.u32(..960)) } else { Board::startpos() };
    let next = move |board: &Board| {
        let mut next = board.clone();
        next.play(rng.choice(legal_moves(board))?);
        Some(next)
    };
    std::iter::successors(Some(start), next).take(160)
}

fn spellings(board: &Board, step: Move, chess960: bool) -> Vec<String> {
    let san = display_san_move(board, step).to_string();
    let figurine =
        |sign: char| "KQRBN".find(sign).map_or(sign, |at| "♔♕♖♗♘".chars().nth(at).unwrap());
    let mut all = vec![
        step.to_string(),
        san.replace(['x', '+', '#', '='], ""),
        san.replace('O', "0").replace('-', "–") + "!?",
        san.chars().map(figurine).collect(),
    ];
    all.extend((!chess960).then(|| display_uci_move(board, step).to_string()));
    if !san.starts_with('O') {
        let name = |piece: Option<Piece>| {
            piece.filter(|&it| it != Piece::Pawn).map_or(String::new(), |it| letter(it).into())
        };
        let [piece, victim, promotion] =
            [board.piece_on(step.from), board.piece_on(step.to), step.promotion].map(name);
        all.push(format!("{piece}{}-{}{promotion}", step.from, step.to));
        all.push(format!("{piece}{}x{victim}{}{promotion}", step.from, step.to));
    }
    all.push(san);
    all
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn every_legal_move_reads_back_in_every_notation(seed: u64, chess960: bool) {
        for board in random_game(seed, chess960) {
            for step in legal_moves(&board) {
                for text in spellings(&board, step, chess960) {
                    let read = board.resolve(board.side_to_move(), &text);
                    prop_assert_eq!(read.map(|action| action.step), Ok(step), "{} in {}", text, board);
                }
                let action = board.resolve(board.side_to_move(), &step.to_string()).unwrap();
                let theirs = display_san_move(&board, step).to_string();
                prop_assert_eq!(board.san(board.side_to_move(), action), theirs.trim_end_matches(['+', '#']));
            }
        }
    }

    #[test]
    fn the_fast_board_takes_the_moves_that_cozy_chess_takes(seed: u64, chess960: bool) {
        let some_move = Action { piece: Piece::Pawn, step: "e2e4".parse().unwrap(), castles: false };
        for board in random_game(seed, chess960).step_by(3) {
            let (bare, color) = (BareBoard::<Standard>::new(&board), board.side_to_move());
            let moves = ["", "N", "B", "R", "Q", "K", "Ra", "ax", "ex"].map(|piece| Square::ALL.map(|to| format!("{piece}{to}")));
            for text in moves.iter().flatten().map(String::as_str).chain(["O-O", "O-O-O"]) {
                let theirs = board.resolve(color, text);
                prop_assert_eq!(bare.resolve(color, text), theirs, "{} in {}", text, board);
                if standard_fast::play_out(&board, &[text], some_move, Tracker::new(Symmetries::NONE, None), 0).is_some() {
                    let mut after = board.clone();
                    after.play(theirs.unwrap().step);
                    prop_assert!(!legal_moves(&after).is_empty(), "{} in {}", text, board);
                }
            }
        }
    }

    #[test]
    fn a_fast_replay_equals_a_traced_one(seed: u64, chess960: bool) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..20 {
            let start = random_game(rng.u64(..), chess960).next().unwrap();
            let (mut board, mut texts, mut twin) = (start.clone(), Vec::new(), None);
            for _ in 0..rng.usize(..200) {
                let legal = legal_moves(&board);
                let copy = twin.filter(|twin| legal.contains(twin) && rng.bool());
                let Some(step) = copy.or(rng.choice(legal)) else { break };
                let is_odd = rng.u8(..8) == 0;
                texts.push(if is_odd { step.to_string() } else { display_san_move(&board, step).to_string() });
                twin = Some(Move { from: step.from.flip_rank(), to: step.to.flip_rank(), ..step });
                board.play(step);
            }
            texts.extend(rng.choice(["O-O", "O-O-O", "exd6", "Kd1"]).filter(|_| rng.bool()).map(String::from));
            let fen = Some(format!("{start:#}").into());
            let game = ChessMoves { fen, moves: texts.iter().map(String::as_str).collect(), ..Default::default() };
            let [fast, traced] = [None, Some(&mut Trace::default())].map(|trace| format!("{:?}", replay(&game, &Rules::default(), trace)));
            prop_assert_eq!(fast, traced, "{:?}", game);
        }
    }

    #[test]
    fn no_illegal_move_is_accepted(seed: u64, chess960: bool) {
        for board in random_game(seed, chess960).step_by(5) {
            let legal = legal_moves(&board);
            for (from, to) in board.occupied().into_iter().flat_map(|from| Square::ALL.map(|to| (from, to))) {
                if let Ok(action) = board.resolve(board.side_to_move(), &format!("{from}{to}")) {
                    prop_assert!(legal.contains(&action.step), "{}{} in {}", from, to, board);
                }
            }
        }
    }

    #[test]
    fn the_variants_stay_symmetric_whoever_leads(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = BareBoard::<Mirrored>::new(&Board::startpos());
        for _ in 0..120 {
            let leader = rng.choice(Color::ALL).unwrap();
            let squares = board.side(leader).into_iter().flat_map(|from| Square::ALL.map(|to| format!("{from}{to}")));
            let texts = squares.flat_map(|text| [format!("{text}n"), text]);
            let actions: Vec<Action> = texts.filter_map(|text| board.resolve(leader, &text).ok()).collect();
            let Some(action) = rng.choice(actions) else { break };
            prop_assert_eq!(board.resolve(!leader, &action.twin().step.to_string()), Ok(action.twin()));
            let (men, captures) = (board.all().len(), u32::from(board.victim(action).is_some()));
            board.make(leader, action);
            board.make(!leader, action.twin());
            prop_assert!(board.is_symmetric());
            prop_assert_eq!((board.kind(Piece::King).len(), board.all().len()), (2, men - 2 * captures));
        }
    }
}

#[test]
fn the_fast_reading_of_san_equals_the_slow_one() {
    let signs = b"NPKabh18x+=-e";
    for length in 1..=5 {
        for number in 0..signs.len().pow(length) {
            let text: String = (0..length)
                .map(|at| char::from(signs[number / signs.len().pow(at) % signs.len()]))
                .collect();
            assert_eq!(notation::parse(&text), notation::parse_slow(&text), "{text}");
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    for (position, text, refusal) in [
        ("4k3/8/8/8/8/8/8/N1N1K3 w", "Nb3", Refusal::Ambiguous(Square::A1, Square::C1)),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w", "Nc3", Refusal::LeavesCheck),
        ("8/8/8/KPp4r/8/8/8/4k3 w - c6", "bxc6", Refusal::LeavesCheck),
        ("4k3/5r2/8/8/8/8/8/4K2R w K", "O-O", Refusal::CastlingThroughCheck),
        ("4k3/8/8/8/8/8/8/4KB1R w K", "O-O", Refusal::CastlingObstructed),
        ("4k3/8/8/8/8/8/8/4K2R w -", "e1g1", Refusal::NoCastlingRight),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8", Refusal::Promotion),
        ("4k3/8/8/8/8/1n6/P7/4K3 w", "a2xBb3", Refusal::WrongCapture(Piece::Bishop)),
        ("4k3/8/8/8/8/1n6/P7/4K3 w", "b3", Refusal::Unreachable(Some(Piece::Pawn))),
    ] {
        assert_eq!(
            fen::start(Some(position), false).unwrap().resolve(Color::White, text),
            Err(refusal),
            "{text}"
        );
    }
}

#[test]
fn impossible_positions_are_refused() {
    for position in [
        "8/8/8/8/8/8/8/8 w",
        "8/8/8/8/8/8/8/Kk6 w",
        "k7/8/K7 w",
        "k6R/8/8/8/8/8/8/K7 w",
        "chess",
        "",
    ] {
        assert!(fen::start(Some(position), true).is_err(), "{position}");
    }
}

#[test]
fn missoums_game_reaches_his_final_position() {
    let pgn = include_str!("../../../fixtures/cases/chess/rules-by-option.pgn");
    let moves =
        pgn.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let rules = Rules { chess: ChessRules::Missoum, ..Rules::default() };
    let mut trace = Trace::default();
    assert_eq!(
        replay(&ChessMoves { moves, ..Default::default() }, &rules, Some(&mut trace)).1,
        None
    );
    let sign = |man: &Option<crate::verdict::Man>| match man
        .map(|man| (man.figure, man.owner.index()))
    {
        Some((Figure::Piece { letter, .. }, side)) => [letter, letter.to_ascii_lowercase()][side],
        _ => '1',
    };
    let ranks: Vec<String> =
        trace.position(58).iter().map(|rank| rank.iter().map(sign).collect()).collect();
    let placement = (2..=8)
        .rev()
        .fold(ranks.join("/"), |text, gap| text.replace(&"1".repeat(gap), &gap.to_string()));
    assert_eq!(placement, "5k1r/6p1/1Q6/p1pR4/P1Pr4/1q6/6P1/5K1R");
}
