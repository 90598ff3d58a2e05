//! Damage that once passed in silence, and sound input that looks like damage.

use crate::support::*;

#[test]
fn a_lost_or_stray_opening_bracket_changes_nothing_in_silence() {
    let game = "(;GM[1]PB[Ada]SZ[9]GN[x]AB[aa][bb]PW[Ben]RE[W+R];B[cc]C[ok];W[gg];B[cg])";
    let fields = "size turns recorded_winner opening_pairs findings";
    let lost = game.match_indices('[').map(|(at, _)| [&game[..at], &game[at + 1..]].concat());
    let stray = (1..game.len()).map(|at| [&game[..at], "[", &game[at..]].concat());
    let folder = Folder::with(&[]);
    let logs: Vec<String> = lost.chain(stray).collect();
    logs.iter()
        .enumerate()
        .for_each(|(place, log)| folder.write(&format!("{place}.sgf"), log.as_bytes()));
    let rows = folder.run("report . --format jsonl").rows();
    for (place, log) in logs.iter().enumerate() {
        let own: Vec<_> = rows
            .iter()
            .filter(|row| row["file"].as_str().unwrap()[2..] == format!("{place}.sgf"))
            .cloned()
            .collect();
        let (read, has_odd_result) = (brief(&own, fields), !log.contains("RE[W+"));
        assert!(
            read.contains("invalid")
                || read == "9 3 p2 1 []"
                || (has_odd_result && read == "9 3 null 1 []"),
            "{log}: {read}"
        );
    }
}

#[test]
fn an_unclosed_record_names_the_lines_that_it_took() {
    for log in [
        "1. e4 {oops\ne5\n2. Nf3 {ok} Nf6 *",
        "(;GN[a]C[oops\n\n;B[aa];W[bb])",
        "(;GN[a];B[aa]\n;W[bb]\n;B[cc]",
    ] {
        assert_invalid(&row("", log), "covers lines 1 to 3");
    }
}

#[test]
fn byes_and_unreadable_games_above_the_header_are_no_titles() {
    let table = "Sample Open,,,,,\nRound,3,,,,\nb1,,Ada,BYE,,1\nb2,5,Ben,Cy,zz,\nb3,,Dee,,,p1\nid,size,p1,p2,moves,result\nb4,5,Ada,Ben,a1,\n";
    assert_eq!(brief(&rows("", table), "id"), "b1; b2; b3; b4");
}

#[test]
fn a_row_with_a_cell_too_many_is_invalid_in_both_layouts() {
    for table in [
        "id,size,moves,result,note\na,5,a1 a2,,\nb,5,a1,,p2,\n",
        "id,size,move,result,note\na,5,a1,,\na,5,a2,,p2,\n",
    ] {
        assert_invalid(rows("", table).last().unwrap(), "the row has 6 cells and the others 5");
    }
}

#[test]
fn a_cell_that_holds_a_row_is_damaged_and_that_row_is_read() {
    let rows = rows("", "id,size,moves,note\na,5,a1,\"was:\nc,5,a1,old\nend\"\n");
    assert_eq!(brief(&rows[..2], "id status"), "a invalid; c unfinished");
}

#[test]
fn a_position_that_is_announced_must_be_given() {
    assert_invalid(&row("", "[SetUp \"1\"]\n1. e4 *"), "no FEN tag");
    assert_eq!(row("", "[SetUp \"0\"]\n1. e4 *")["turns"], 1);
}

#[test]
fn field_names_or_ignores_the_result_in_pgn_and_sgf() {
    for log in ["[Result \"1-0\"]\n[XR \"0-1\"]\n1. e4 1-0", "(;RE[B+R]XR[W+R];B[aa])"] {
        let winners = ["", "--field result=XR", "--field result="]
            .map(|options| brief(&rows(options, log), "winner"));
        assert_eq!(winners, ["p1", "p2", "null"]);
    }
}

#[test]
fn a_records_verdict_does_not_depend_on_the_damage_before_it() {
    let note = "x".repeat(9000);
    for (cut, whole) in [
        (format!("(;B[aa]C[{note}]\n"), format!("(;B[aa]\n(;W[bb]C[{note}])\n(;W[cc]))\n")),
        (
            format!("1. e4 e5 ({{{note}}}\n\n"),
            format!("[Event \"a\"]\n1. e4 {{{note}\n\n1. d4}} e5 *\n"),
        ),
        (
            format!("{{\"note\":\"{note}\",\"moves\":[\n"),
            format!(
                "{{\"size\":5,\"note\":\"{note}\",\"clock\":\n{{\"moves\":9}},\"moves\":\"a1 b2\"}}\n"
            ),
        ),
    ] {
        let first = if cut.starts_with('{') { GOOD } else { &cut };
        let rows = rows("", first.to_owned() + &cut.repeat(2999) + &whole);
        assert_eq!(brief(&rows[3000..], "turns findings"), "2 []", "{}", &cut[..9]);
    }
}
