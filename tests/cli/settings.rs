//! `mirror-audit.toml`.

use crate::support::*;

const LOG: &[u8] = b"Board,Table,moves\nb1,t1,\"1,2 2,1 2,4 4,2 3,5 5,3 1,1\"\n";

fn project(settings: &str) -> Folder {
    Folder::with(&[
        ("mirror-audit.toml", settings.as_bytes()),
        ("logs/a.csv", LOG),
        ("logs/old/b.csv", LOG),
        ("logs/meta.json", b"{}"),
    ])
}

#[test]
fn the_nearest_file_serves_every_command_and_flags_win() {
    let folder = project(
        "\u{feff}size = 5\r\nbase = 1\nexclude = [\"meta.json\", \"logs/old\"]\nsymmetries = [\"vertical\", \"main-diagonal\"]\n[field]\nid = \"Board\"\nround = \"Table\"\n",
    );
    let report = |options: &str| {
        let args = format!("-j 1 report --format jsonl . {options}");
        let run = run_in(folder.path("logs"), &args.split_whitespace().collect::<Vec<_>>(), "");
        (brief(&run.rows(), "id round size status"), run.err)
    };
    assert_eq!(report("").0, "b1 t1 5 forfeit");
    assert_has(&report("").1.replace('\\', "/"), "settings from ../mirror-audit.toml");
    assert_eq!(
        report("--size 6 --field game_id=Table --symmetries vertical").0,
        "t1 t1 6 unfinished"
    );
    assert_eq!(report("--exclude a.csv").0, "");
    assert_eq!(report("--no-config").0.matches("invalid").count(), 3);
    for command in ["stats", "show"] {
        assert_eq!(folder.run(&format!("{command} logs")).code, 0);
    }
    folder.write(
        "other.toml",
        b"size = 7\nexclude = [\"*.json\"]\n[check]\nfail-on = [\"invalid\"]\n",
    );
    assert_eq!(folder.run("check logs --config other.toml").code, 0);
    assert_eq!(folder.run("check logs --config other.toml --fail-on forfeit").code, 1);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, said) in [
        ("sise = 6", "\"sise\" is no key here; the keys are "),
        ("output = \"a.csv\"", "is no key here"),
        ("size = 99", "invalid value '99'"),
        ("size = [5]", "takes one number or text"),
        ("containers = \"yes\"", "expected a boolean"),
        ("symmetries = [\"up\"]", "possible values: vertical"),
        ("strict = true", "strict belongs under [check]"),
        ("check = { size = 5 }", "size belongs at the top"),
        ("check = { fail-on = [] }", "the list is empty"),
        ("field = { idd = \"Board\" }", "\"idd\" is not a field"),
        ("size = ", "this is not TOML"),
    ] {
        let run = project(&format!("base = 1\n{text}\n")).run("report logs");
        assert!(
            run.code == 2
                && run.out.is_empty()
                && run.err.starts_with("error: mirror-audit.toml:2: "),
            "{run:?}"
        );
        assert_has(&run.err, said);
    }
    assert_has(&project("").run("report logs --config nope.toml").err, "cannot read nope.toml");
}

#[test]
fn tests_aliases_and_duplicates_can_be_settings() {
    let settings =
        b"where = ['round<3']\nduplicates = 'skip'\n[alias]\n'Sample Oak' = 'Sample Yew'\n";
    let [first, third] =
        ["1", "3"].map(|round| fixture(&format!("tournament/round-{round}.jsonl")));
    let folder = Folder::with(&[
        ("g.jsonl", &[first.repeat(2), third].concat()),
        ("mirror-audit.toml", settings),
    ]);
    let ran = folder.run("report g.jsonl --format jsonl --where size=6");
    assert_eq!((ran.rows().len(), &ran.rows()[3]["p1"]), (6, &"Sample Yew".into()));
}
