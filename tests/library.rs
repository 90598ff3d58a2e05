//! The library as a game server uses it. These tests also run without the `cli` feature.

use mirror_audit::{Cell, Game, IllegalMove, Outcome, Player};

fn played(size: u8, moves: &[(u8, u8)]) -> Game {
    let mut game = Game::new(size).expect("a valid size");
    moves.iter().for_each(|&(x, y)| _ = game.play(Cell::new(x, y)).expect("a legal move"));
    game
}

#[test]
fn a_game_that_is_over_refuses_every_move_and_stays_as_it_was() {
    let forfeited = played(5, &[(0, 1), (1, 0), (1, 3), (3, 1), (2, 4), (4, 2)]);
    let full = played(2, &[(0, 0), (0, 1), (1, 0), (1, 1)]);
    for (mut game, turns, outcome) in
        [(forfeited, 6, Outcome::Win(Player::P1)), (full, 4, Outcome::Draw)]
    {
        for cell in [Cell::new(0, 0), Cell::new(0, 1), Cell::new(9, 9)] {
            assert_eq!(game.play(cell), Err(IllegalMove::GameOver));
        }
        assert_eq!((game.turns(), game.outcome()), (turns, Some(outcome)));
    }
}

#[test]
fn a_game_tells_its_size_and_who_holds_a_cell() {
    let game = played(64, &[(63, 0), (0, 63)]);
    let owners =
        [(63, 0), (0, 63), (0, 0), (127, 0), (0, 255)].map(|(x, y)| game.owner(Cell::new(x, y)));
    assert_eq!((game.size(), owners), (64, [Some(Player::P1), Some(Player::P2), None, None, None]));
}
