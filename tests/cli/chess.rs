use crate::support::*;

#[test]
fn people_read_chess_not_turns() {
    let sentence = "Black mirrored 5 pairs; 6...Bxf2+ was impossible: Black is in check";
    assert_has(&run("report fixtures/chess", "").out, sentence);
    let shown = run("show fixtures/chess --id check", "").out;
    assert_has(&shown, sentence);
    assert_has(&shown, "Board where the mirror broke, after 6. Bxf7+");
    assert_has(&shown, "  7  p p p · · B p p\n");
    assert_has(
        &run("report", "1. e4 e5 2. Qh5 Qh4 3. Qxh4 *").out,
        "3...Qh5 was impossible: Black has no queen on h4",
    );
    assert_has(
        &run("check --pairs 1", "1. e4 e5 2. d4 *").out,
        "tripped on move 1 (horizontal), but the record goes on to move 2",
    );
}

#[test]
fn an_invalid_game_names_its_move_and_the_next_is_found() {
    for (game, cause) in [
        ("1. e4 e5 2. Ke3 *", "2. Ke3 is illegal"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", "3. Nd2 is ambiguous"),
        ("1. e4 f6 2. Qh5+ a6 *", "2...a6 leaves the king in check"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "already ended in checkmate"),
        ("1. e4 -- *", "null move"),
        ("1. e4 e5) 2. d4 *", "2. ) is not a move"),
        ("1. e4 } e5 *", "1...} is not a move"),
        ("1. e4 (1. d4 d5 *", "variation is never closed"),
        ("1. e4 {oops e5 *", "comment is never closed"),
        ("1. e4 {oops e5 2. Nf3 {ok} Nf6 *", "comment is never closed"),
        ("1. e4 (1. d4", "variation is never closed"),
        ("[FEN \"8/8 w\"]\n*", "FEN"),
        ("[White \"Ada]\n1. e4 *", "is not a tag"),
        ("[White \"Ada\"]\n[White \"Ben\"]\n1. e4 *", "both"),
        ("[Variant \"Missoum\"]\n1. e4 d5 *", "forbidden by the variant: the reply must be e5"),
        (
            "[Variant \"Howe\"]\n1. e4 e5,Qh4 2. Qh5,Qxh4 *",
            "2. Qxh4 is forbidden by the variant: a queen cannot capture a queen",
        ),
    ] {
        for next in ["[Event \"next\"]\n1. d4 {fine} d5 *", "1. d4 {fine} d5 *"] {
            let rows = rows("--input-format pgn", format!("{game}\n\n{next}"));
            assert_invalid(&rows[0], cause);
            assert_eq!(brief(&rows[1..], "turns findings"), "2 []", "{game}");
        }
    }
}

#[test]
fn games_are_told_apart_without_results_tags_or_moves() {
    for (pgn, turns) in [
        ("1. e4 e5\n\n1. d4 d5 2. c4", "2; 3"),
        ("[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4 d5", "1; 2"),
        ("[Event \"a\"]\n[Result \"1-0\"]\n\n[Event \"b\"]\n\n1. d4 *", "0; 1"),
        ("1. e4\n\n1. d4 d5", "1; 2"),
        ("1 e4 e5 2 Nf3 Nf6 3 Nc3 Nc6 4 a3 a6\n\n1 d4 d5 2 c4 c5 3 Nc3 Nc6", "8; 6"),
        (
            "[White \"A\"]\n1. e4 e5 2. Nf3 Nf6 3. Nc3 Nc6 4. a3 a6\n\n1. d4 d5 2. c4 c5 3. Nc3",
            "8; 5",
        ),
        ("[Event \"a\"]\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]\n[Event \"b\"]\n\n1. Ra8+ *", "0; 1"),
        ("[\nEvent\n\"a\"\n]\n[White \"A\"]\n1. e4 e5 *", "2"),
        ("1. e4 1-0 {resigns} 1. d4 d5 0-1 ; note\n% escape\n", "1; 2"),
        ("1 e4 +- 1. ... e5 $1 2.Nf3!? = 2…Nf6 (2... Nc6 1-0) *", "4"),
    ] {
        let run = run("report --format jsonl --input-format pgn", pgn);
        assert_eq!((run.code, brief(&run.rows(), "turns").as_str()), (0, turns), "{pgn}");
    }
}

#[test]
fn tags_give_the_labels_and_the_result() {
    let pgn = r#"[Event "The \"Big\" \\ Cup"] [Site "C:\"]
        [Round "?"] [White "A "B" C"] [GameId "x1"] [Result "*"] 1. e4 0-1"#;
    assert_eq!(
        brief(&rows("", pgn), "event round p1 id recorded_winner"),
        r#"The "Big" \ Cup null A "B" C x1 p2"#
    );
    assert_eq!(
        brief(&rows("--field id=site --keep Site", "[Site \"here\"]\n*"), "id kept"),
        "here {Site:here}"
    );
    assert_eq!(brief(&rows("", "[Result \"1-1\"]\n1. e4 *"), "findings"), "[mismatch]");
}

#[test]
fn stalemate_and_missoums_draw_end_the_game_on_the_board() {
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 120 70\"]\n70. Qf7 1-0";
    assert_eq!(brief(&rows("", stalemate), "winner findings"), "draw [mismatch]");
    assert_eq!(
        brief(&rows("--rules missoum --pairs 1", "1. e4 e5 1-0"), "winner findings"),
        "draw [mismatch]"
    );
}

#[test]
fn the_variants_capture_en_passant_and_castle_through_attack() {
    let pgn = "1. b4 b5 2. a4 a5 3. axb5 axb4 4. c4 c5 5. bxc6 bxc3 6. Ba3 Ba6 7. g3 g6 8. Bg2 Bg7 9. e3 e6 10. Nf3 Nf6 11. O-O O-O *";
    assert_eq!(brief(&rows("--rules missoum", pgn), "turns status run_pairs"), "22 complete 0");
}

#[test]
fn a_game_cut_off_in_its_tags_does_not_take_the_next_with_it() {
    let tags = "[Event \"cut\"]\n[Site \"here\"]\n[White \"Ada\"]";
    for (cut, gap) in (1..tags.len()).flat_map(|cut| ["", "\n", "\n\n"].map(|gap| (cut, gap))) {
        let rows = rows(
            "--input-format pgn",
            format!("{}{gap}[Event \"next\"]\n[White \"Ben\"]\n1. d4 d5 *", &tags[..cut]),
        );
        assert_eq!(brief(&rows[1..], "event p1 turns"), "next Ben 2", "{}{gap}", &tags[..cut]);
    }
}

#[test]
fn rarer_spellings_are_read() {
    assert_eq!(
        brief(&rows("", "[Event\n\"a\"]\n1. e4+= e5= 2. Nf3+- {a {b} *"), "event turns findings"),
        "a 3 []"
    );
    assert_eq!(
        brief(&rows("", "[Result \"0-0\"]\n\n0-0\n"), "turns status findings"),
        "0 complete []"
    );
}
