//! Mistakes in when a game ends, and in what is then reported.

use super::List;
use crate::suite::engine::Answer;

type Change = fn(&mut Answer);

const AFTER_A_FORFEIT: [(&str, Change); 8] = [
    ("p2 wins by a forfeit", |answer| answer.result = Some("p2".into())),
    ("the equal scores of a forfeit draw", |answer| answer.result = Some("draw".into())),
    ("a forfeit gives no result", |answer| answer.result = None),
    ("a forfeit's turn counts from 0", |it| it.forfeit_turn = it.forfeit_turn.map(|turn| turn - 1)),
    ("a forfeit's turn counts pairs", |it| it.forfeit_turn = it.forfeit_turn.map(|turn| turn / 2)),
    ("a forfeit wipes p2's score", |answer| answer.scores[1] = "0".into()),
    ("a forfeit wipes both scores", |answer| answer.scores.fill("0".into())),
    ("a refused move wipes a forfeit", |answer| {
        answer.forfeit_turn = answer.forfeit_turn.filter(|_| answer.illegal_turn.is_none());
    }),
];

pub fn plant(list: &mut List) {
    list.is_finished("the game never ends", |_| false);
    list.is_finished("the leader has always won", |_| true);
    list.is_finished("the game ends a turn early", |state| state.turns() + 1 >= state.cells());
    list.is_finished("the game ends with the last whole pair on odd boards", |state| {
        state.turns() >= state.cells() / 2 * 2
    });
    list.is_finished("only p2 can end the game on odd boards", |state| {
        state.turns() == state.cells() && state.turns() % 2 == 0
    });
    list.is_finished("only p1 can end the game on even boards", |state| {
        state.turns() == state.cells() && state.turns() % 2 == 1
    });
    list.is_finished("turns are counted in a byte", |state| state.turns() % 256 == state.cells());
    list.is_finished("a full last row ends the game", |state| {
        (0..state.size).all(|x| !state.is_free((x, state.size - 1)))
    });
    for (name, change) in AFTER_A_FORFEIT {
        list.amend(name, move |state, answer| {
            if state.forfeit_turn.is_some() {
                change(answer);
            }
        });
    }
    list.amend("a draw is no result", |_, answer| _ = answer.result.take_if(|it| it == "draw"));
    list.amend("scores are 0 until the end", |_, answer| {
        if answer.result.is_none() {
            answer.scores.fill("0".into());
        }
    });
    list.amend("an illegal move loses the game", |_, answer| {
        if let Some(turn) = answer.illegal_turn {
            answer.result.get_or_insert(["p1", "p2"][turn % 2].into());
        }
    });
    list.amend("a refused move counts towards a full board", |state, answer| {
        if answer.illegal_turn == Some(state.cells()) {
            answer.result.get_or_insert("draw".into());
        }
    });
    list.amend("a move on a full board is ignored", |state, answer| {
        answer.illegal_turn.take_if(|_| state.turns() == state.cells());
    });
}
