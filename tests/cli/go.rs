use crate::support::*;

#[test]
fn people_read_gos_own_coordinates_and_colours() {
    let shown = run("show fixtures/go --id tengen", "").out;
    assert_has(&shown, "  F    G    H    J\n");
    assert_has(&shown, "White C7  Black G3");
    assert_has(
        &run("check --all fixtures/go", "").out,
        "Sample Oak (Black) copied 8 pairs in a row under rotate-180",
    );
    assert_invalid(&row("", "(;B[pd];W[pd])"), "turn 2: White plays Q16 on an occupied point");
}

#[test]
fn pairs_need_two_colours_and_two_stones() {
    for (moves, expected) in [
        (";B[cd];W[qp];B[];W[];B[dd];W[pp]", "1 4 blocked 1 p2"),
        (";B[cd];W[]", "0 2 choice 0 null"),
        (";B[cd];B[qp]", "0 2 choice 0 null"),
        (";B[cd];W[qp];W[ce];B[qo]", "1 4 choice 1 p2"),
        (";W[cd];B[qp];W[ce];B[qo]", "0 null null 2 p1"),
        (";B[jj]", "0 2 blocked 0 null"),
    ] {
        assert_eq!(
            brief(
                &rows("", format!("({moves})")),
                "opening_pairs break_turn break_reason run_pairs run_copier"
            ),
            expected
        );
    }
    assert_eq!(
        brief(&rows("--pairs 1", "(;RE[W+R];B[cd];W[qp])"), "winner findings"),
        "p1 [forfeit,missed-forfeit]"
    );
}

#[test]
fn setup_sizes_and_results_follow_ff4() {
    for (sgf, expected) in [
        ("(;SZ[52]RE[Jigo];B[ZZ];W[tt])", "52 2 complete draw"),
        ("(;B[tt]SZ[9:9]RE[Void])", "9 1 unfinished null"),
        ("(;AB[aa][bb:cc]RE[0];AE[bc];W[bc];B[aa])", "19 1 invalid draw"),
        ("(;SZ[20];B[tt];W[tt])", "20 1 invalid null"),
        ("(;SZ[9];B[jj])", "9 0 invalid null"),
        ("(;B[pd]C[hi;W[dp];B[dd])", "19 1 invalid null"),
        (r"(;PB[a\]SZ[9];B[cc])", "19 0 invalid null"),
        ("(;B[pd]C[bob [3k]: hi :) ok])", "19 1 invalid null"),
        ("(;GM[+1];B[aa])", "19 1 unfinished null"),
        ("(;B[aa];WL[10W[bb])", "19 1 invalid null"),
        ("(;KM[6.5RE[W+R];B[aa])", "19 0 invalid null"),
        ("(;B[aa]C[hi;\nW[bb])", "19 1 invalid null"),
        ("(;SZ[53])", "null 0 invalid null"),
        ("(;B[aa];W[b])", "19 1 invalid null"),
        ("(;B[aa];Wbb];B[cc])", "19 1 invalid null"),
    ] {
        assert_eq!(brief(&rows("", sgf), "size turns status recorded_winner"), expected, "{sgf}");
    }
}

#[test]
fn a_cut_game_is_invalid_and_the_next_is_found() {
    for cut in [
        "(;GN[a];B[cd];W[qp]",
        "(;GN[a];B[cd];W[q",
        "(;GN[a];B[cd]C[so",
        "(;GN[a];B[cd]\n(;W[aa])\n(;W[bb]",
        "(;GN[a];B[cd];W",
    ] {
        for stray in ["", ")"] {
            let rows = rows("", format!("{cut}\n(;GN[b];B[aa];W[bb]){stray}\n(;GN[c];B[aa])"));
            assert_eq!(
                (&rows[0]["status"], brief(&rows[1..], "id turns").as_str()),
                (&"invalid".into(), "b 2; c 1"),
                "{cut}{stray}"
            );
        }
    }
    assert_invalid(&rows("", "(;GN[a];B[cd]);W[qp];B[dd])")[1], "outside any game");
    assert_invalid(&rows("", "(;B[cd])\n;WL[3]W[qp])")[1], "outside any game");
    let appended: Vec<u8> = "\u{feff}(;B[aa])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_invalid(&rows("", [&b"(;B[cd])\n"[..], &appended].concat())[1], "UTF-16");
}

#[test]
fn a_game_appended_to_a_utf16_file_in_another_encoding_is_reported() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
        let first = wide("\u{feff}(;GN[a];B[aa])\n");
        for appended in ["(;GN[b];B[cd];W[qp])\n", "\n(;GN[b];B[cd];W[qp])"] {
            let rows = rows("", [&first, appended.as_bytes()].concat());
            assert_eq!(brief(&rows, "line status"), "1 unfinished; 2 invalid");
            assert_invalid(&rows[1], "not in UTF-16");
        }
        let remark = [first, wide("第二局 主坛\n(;GN[b];B[cd])")].concat();
        assert_eq!(brief(&rows("", remark), "id turns"), "a 1; b 1");
    }
}

#[test]
fn a_damaged_or_foreign_name_never_costs_the_game() {
    for (root, name) in [
        (&b"CA[latin1]PB[Ren\xe9]"[..], "René"),
        (b"PB[\x95\x5c]CA[Shift_JIS]", "表"),
        (b"CA[Shift_JIS]PB[\x83\x5d\x83\x5c]", "ゾソ"),
        (b"CA[Shift_JIS]PB[\x8eR\x93]", "山\u{fffd}"),
        (b"CA[cp950]C[(\xad\xec\xa6\x5d)\n\xa6n]PB[a]", "a"),
        (b"CA[Shift_JIS]C[(\x95\x5d)[1\\]]PB[a]", "a"),
        (b"CA[Shift_JIS]C[\x95\x5d\nB[a\\]]PB[a]", "a"),
        (b"CA[Shift_JIS]PB[a]C[cut \x95]", "a"),
        (b"CA[UTF-8]PB[\x94\x5c]PW[b]", "\u{fffd}"),
        (b"CA[no-such]PB[Zo\xc3\xab]", "Zoë"),
        (b"CA[UTF-8]PB[\xe5\xb1\xb1\xe7\x94]", "山\u{fffd}"),
        (b"PB[A \\[3d\\]\\\n\tB]", "A [3d] B"),
        (b"PB[A [3d] B]", "A [3d"),
    ] {
        assert_eq!(
            brief(&rows("", [b"(;", root, b";B[cd];W[qp])"].concat()), "p1 turns findings"),
            format!("{name} 2 []")
        );
    }
}

#[test]
fn nesting_takes_no_stack() {
    let sgf = "(;B[](;W[]".repeat(200_000) + &")".repeat(400_000);
    assert_eq!(row("", sgf)["turns"], 400_000);
}
