//! The kinds of record that are understood. Any other may be a refused move, an undo or a restart.

use crate::input::fields::{Action, Options, with_folded};

/// What one word of a record's kind says that it does, and whether `--kind` has said so.
pub fn action_of(word: &str, options: &Options) -> Option<(Action, bool)> {
    with_folded(word, |word| {
        let declared = options.kind_words.iter().rfind(|it| it.folded.as_bytes() == word);
        declared.map(|it| (it.action, true)).or_else(|| Some((usual_action(word)?, false)))
    })
}

fn usual_action(folded: &[u8]) -> Option<Action> {
    Some(match folded {
        b"move" => Action::Move,
        b"start" | b"gamestart" | b"gamestarted" => Action::Start,
        b"undo" | b"takeback" | b"moveundone" | b"undoaccepted" | b"takebackaccepted" => {
            Action::Undo
        }
        b"end" | b"gameend" | b"gameended" | b"gameover" | b"result" | b"summary" => Action::Note,
        b"resign" | b"resigned" | b"timeout" | b"drawoffer" | b"drawoffered" | b"drawdeclined" => {
            Action::Note
        }
        b"join" | b"joined" | b"playerjoined" | b"leave" | b"left" | b"playerleft" | b"ready" => {
            Action::Note
        }
        b"connect" | b"connected" | b"disconnect" | b"disconnected" | b"reconnect"
        | b"reconnected" => Action::Note,
        b"chat" | b"ping" | b"pong" | b"heartbeat" | b"clock" | b"score" => Action::Note,
        _ => return None,
    })
}
