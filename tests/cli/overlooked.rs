//! No game is passed over, no address is published, and no log is overwritten.

use crate::support::*;

fn health_lines(count: usize) -> String {
    "{\"level\":\"info\",\"msg\":\"healthy\"}\n".repeat(count)
}

fn moves(cells: &str) -> String {
    let line = |(cell, turn): (&str, u32)| {
        format!("{{\"game_id\":\"g\",\"size\":5,\"turn\":{turn},\"move\":\"{cell}\"}}\n")
    };
    cells.split(' ').zip(1..).map(line).collect()
}

#[test]
fn a_log_that_opens_with_a_games_end_keeps_it_however_much_follows() {
    let end = "{\"game_id\":\"g\",\"winner\":\"p2\"}\n".to_owned() + &health_lines(20_000);
    let folder =
        Folder::with(&[("day-1.log", moves(MIRRORED).as_bytes()), ("day-2.log", end.as_bytes())]);
    assert_eq!(brief(&folder.run("check . --format jsonl").rows(), "finding"), "missed-forfeit");
}

#[test]
fn a_game_is_found_however_late_it_comes() {
    let late = "the server is ready\n".repeat(50_000) + "\x1b[32mINFO\x1b[0m game{id=7}: " + MISSED;
    for name in ["a.log", "a.log.1", "nohup.out", "a.txt"] {
        let folder = Folder::with(&[(name, late.as_bytes()), ("b.jsonl", GOOD.as_bytes())]);
        let run = folder.run("check . --format jsonl");
        assert_eq!(brief(&run.rows(), "line finding"), "50001 missed-forfeit", "{name}");
    }
}

#[test]
fn a_dot_folder_inside_an_archive_is_read() {
    let packed =
        tar(&[(".local/share/a.jsonl", MISSED.as_bytes()), (".git/b.jsonl", MISSED.as_bytes())]);
    assert_eq!(brief(&rows("", packed), "file"), "-!.local/share/a.jsonl");
}

#[test]
fn a_pipe_counts_from_zero_and_refuses_what_counts_from_one() {
    let from_one = "{\"size\":5,\"moves\":[[5,1],[1,5]]}\n".repeat(4);
    let refused = run("stats", &*from_one);
    assert_eq!((refused.code, refused.out.as_str()), (2, ""));
    assert_has(&refused.err, "other-base");
    assert_eq!(run("stats --base 1", from_one).code, 0);
}

#[test]
fn an_unexplained_win_fails_until_its_reason_is_named() {
    let table = "size,moves,result,Notes\n5,a2 b1 b4 d2 c5 a1,p1,mirror play\n";
    let unread = run("check", table);
    assert_eq!(unread.code, 1);
    assert_has(&unread.out, "unexplained");
    assert_has(&unread.out, "--field reason=");
    assert_eq!(brief(&rows("--field reason=Notes", table), "findings"), "[wrongful-forfeit]");
}

#[test]
fn no_address_is_published_in_whatever_field_it_stands() {
    let game = |members: &str| format!("{{\"size\":5,\"moves\":\"{MIRRORED}\",{members}}}\n");
    for log in [
        game(r#""p1":"oak@example.org","p2":"elm@example.org""#),
        game(r#""p1":"User(name='Oak', email='oak@example.org')","p2":"Sample Elm""#),
        game(r#""event":["Open","oak@example.org"],"id":"oak@example.org""#),
        game(r#""p1":"Sample Oak","reason":"mirror, says oak@example.org""#),
        format!("p1,p2,size,moves\nSample Oak,Sample Elm,5,{MIRRORED}\noak@example.org,,,\n"),
        format!("p1,p2,size,moves\noak@example.org,Sample Oak,Sample Elm,5,{MIRRORED}\n"),
    ] {
        for command in ["report --format html", "show --format svg"] {
            let run = run(command, &*log);
            assert!(
                !run.out.is_empty()
                    && !crate::published::unpacked(&run.out).contains("example.org"),
                "{command}: {log}"
            );
        }
    }
}

#[test]
fn masks_keep_players_apart_and_an_alias_names_them_in_any_letter_case() {
    let log = MISSED.replace("Ada", "ada@example.org").replace("Ben", "Abe@Example.org");
    let masked = run("show --format svg", &*log);
    ["a…@… (1)", "a…@… (2)"].into_iter().for_each(|mask| assert_has(&masked.out, mask));
    assert_has(&masked.err, "--alias");
    assert_has(&run("show --format svg --alias abe@example.org=Sample-Abe", log).out, "Sample-Abe");
}

#[test]
fn an_output_replaces_no_file_that_holds_a_game() {
    let suite = run("suite", "").out;
    for (command, name, text) in [
        ("report a.jsonl --format csv", "server.log", health_lines(20_000) + &moves("a1")),
        ("report a.jsonl", "notes.txt", "a remark\n".repeat(20_000) + GOOD),
        ("suite", "suite.jsonl", suite.clone() + GOOD),
    ] {
        let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), (name, text.as_bytes())]);
        assert_eq!(folder.run(&format!("{command} -o {name}")).code, 2, "{name}");
        assert!(folder.read(name) == text, "{name}");
    }
    assert_eq!(
        Folder::with(&[("suite.jsonl", suite.as_bytes())]).run("suite -o suite.jsonl").code,
        0
    );
}

#[cfg(unix)]
#[test]
fn an_input_table_applies_by_whatever_path_a_file_is_reached() {
    let settings = b"[[input]]\npath = 'logs'\nsize = 5\n";
    let folder =
        Folder::with(&[("mirror-audit.toml", settings), ("logs/a.jsonl", b"{\"moves\":\"a1\"}\n")]);
    std::os::unix::fs::symlink("logs", folder.path("latest")).unwrap();
    for path in ["logs", "latest", "latest/a.jsonl", "logs/../logs"] {
        let run = folder.run(&format!("report -q --format jsonl {path}"));
        assert_eq!((brief(&run.rows(), "size"), run.err), ("5".into(), String::new()), "{path}");
    }
}

#[test]
fn an_input_table_that_matches_nothing_is_a_warning_where_its_files_were_due() {
    for (glob, paths, warns) in
        [("lgos", "logs", true), ("logs/*.csv", "logs", true), ("old/*.csv", "logs", false)]
    {
        let settings = format!("[[input]]\npath = '{glob}'\nsize = 5\n");
        let files = [
            ("mirror-audit.toml", settings.as_bytes()),
            ("logs/a.jsonl", GOOD.as_bytes()),
            ("old/a.jsonl", b""),
        ];
        let run = Folder::with(&files).run(&format!("report {paths}"));
        assert_eq!(run.err.contains("unused-input"), warns, "{glob}: {}", run.err);
    }
}
