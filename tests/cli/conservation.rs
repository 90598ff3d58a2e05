//! Damage to one game of many leaves the verdicts of the others as they were.

use fastrand::Rng;
use proptest::prelude::*;

use crate::support::*;

const GAMES: usize = 5;

/// The extension, what stands before the games, and the text of a game with `#` for its id.
const FORMATS: [(&str, &str, &str); 5] = [
    (
        "jsonl",
        "",
        r#"{"id":"game#","size":5,"p1":{"name":"A"},"moves":[[0,1],[1,0],[1,3],[3,1],[2,4],[4,2]],"result":"p2"}"#,
    ),
    ("csv", "id,size,p1,moves,result\n", r#"game#,5,"A, B","0,1 1,0 1,3 3,1 2,4 4,2",p2"#),
    ("csv", "id,size,turn,move\n", "game#,5,1,a2\ngame#,5,2,b1\ngame#,5,3,c3"),
    ("pgn", "", "[Event \"e\"]\n[GameId \"game#\"]\n\n1. e4 {ok} (1. d4) e5 2. Nf3 Nf6 0-1\n"),
    ("sgf", "", "(;GM[1]SZ[9]GN[game#]RE[W+R];B[cd]C[ok](;W[gf];B[aa])(;W[aa]))"),
];

fn damaged(game: &str, rng: &mut Rng) -> String {
    const SIGNS: &str = "{}[]()\"\\,;:%\n x1";
    let at = rng.usize(..game.len());
    let (before, after) = game.split_at(at);
    let sign = &SIGNS[rng.usize(..SIGNS.len())..][..1];
    match rng.u8(..4) {
        0 => before.to_owned(),
        1 => [before, &after[rng.usize(1..=after.len().min(8))..]].concat(),
        2 => [before, sign, after].concat(),
        _ => [before, sign, &after[1..]].concat(),
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn damage_to_one_game_changes_no_other_verdict(seed: u64) {
        let (mut rng, folder, mut logs) = (Rng::with_seed(seed), Folder::with(&[]), Vec::new());
        for (extension, head, game) in FORMATS {
            let games: Vec<String> = ["A", "B", "C", "D", "E"].iter().map(|id| game.replace('#', id)).collect();
            let fields = "id size p1 status turns winner recorded_winner findings";
            let clean = rows("", head.to_owned() + &games.join("\n") + "\n");
            for _ in 0..200 {
                let (mut games, victim) = (games.clone(), rng.usize(..GAMES));
                games[victim] = damaged(&games[victim], &mut rng);
                let (name, log) = (format!("{}.{extension}", logs.len()), head.to_owned() + &games.join("\n") + "\n");
                folder.write(&name, log.as_bytes());
                let others = clean.chunks(1).enumerate().filter(|(place, _)| *place != victim);
                logs.push((name, log, others.map(|(_, row)| brief(row, fields)).collect::<Vec<_>>(), fields));
            }
        }
        let mut rows = folder.run("report . --format jsonl --duplicates off --join files").rows();
        rows.sort_by_key(|row| row["file"].to_string());
        for own in rows.chunk_by(|one, other| one["file"] == other["file"]) {
            let place = logs.iter().position(|(name, ..)| own[0]["file"].as_str().unwrap()[2..] == *name).unwrap();
            let (_, log, others, fields) = logs.swap_remove(place);
            let read: Vec<String> = own.chunks(1).map(|row| brief(row, fields)).collect();
            prop_assert!(others.iter().all(|other| read.contains(other)), "{}\n{:#?}", log, read);
        }
        prop_assert!(logs.is_empty(), "no game at all was read of {}", logs[0].1);
    }
}
