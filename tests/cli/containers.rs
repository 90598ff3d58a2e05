//! Archives, and `--exclude`.

use crate::support::*;

#[test]
fn containers_are_read_three_deep_on_any_number_of_threads() {
    let large = GOOD.repeat(9000);
    let inner = zip(&[("large.jsonl", large.as_bytes()), ("open.xlsx", &fixture("open.xlsx"))]);
    let outer = tar(&[
        ("notes.txt", &[b'x'; 3_000_000]),
        ("a.jsonl.1", large.as_bytes()),
        ("r/in.zip", &inner),
        ("._hidden.jsonl", b"{"),
        ("b.jsonl-20260105", GOOD.as_bytes()),
    ]);
    let outputs = ["1", "4"].map(|threads| {
        run(
            &format!("stats --by file --duplicates off --format jsonl -j {threads}"),
            zstd::encode_all(&outer[..], 1).unwrap(),
        )
    });
    assert_eq!((outputs[0].code, &outputs[0].out), (0, &outputs[1].out));
    let files = brief(&outputs[0].rows()[..4], "file games");
    assert_eq!(
        files,
        "-!a.jsonl.1 9000; -!b.jsonl-20260105 1; -!r/in.zip!large.jsonl 9000; -!r/in.zip!open.xlsx!Round 1 6"
    );

    let too_deep = run("report", zip(&[("a.tar", &outer)]));
    assert_eq!(too_deep.code, 2);
    assert_has(&too_deep.err, "-!a.tar!r/in.zip!open.xlsx: it lies inside 3 archives");
}

#[test]
fn a_bad_container_is_an_error_that_names_it_and_the_others_are_audited() {
    let log = GOOD.repeat(9000);
    let (whole, packed) =
        (tar(&[("a.jsonl", GOOD.as_bytes())]), zip(&[("a.jsonl", GOOD.as_bytes())]));
    let mut flipped = packed.clone();
    flipped[45] ^= 1;
    for (name, bytes, cause) in [
        ("cut.tar", &whole[..530], "the tar archive is cut off"),
        ("between.tar", &whole[..1024], "the tar archive is cut off"),
        ("long.tar", &tar(&[("a.jsonl", log.as_bytes())])[..200_000], "the tar archive is cut off"),
        ("cut.zip", &packed[..60], "cut off"),
        ("flipped.zip", &flipped, "the zip archive is damaged"),
        ("cut.jsonl.xz", &fixture("cases/containers/games.jsonl.xz")[..100], "the xz archive"),
        (
            "cut.jsonl.bz2",
            &fixture("cases/containers/two-streams.jsonl.bz2")[..60],
            "the bzip2 archive",
        ),
        ("locked.zip", &fixture("workbooks/password.zip"), "password"),
        ("locked.xlsx", &fixture("workbooks/password.xlsx"), "password"),
        ("cut.xls", &fixture("workbooks/gnumeric.xls")[..3000], "the workbook is"),
        ("far.xls", &fixture("workbooks/far-off-cell.xls"), "save it as .xlsx"),
        ("pictures.zip", &zip(&[("a.png", b"")]), "there is no log in it"),
    ] {
        let folder = Folder::with(&[(name, bytes), ("z.jsonl", MISSED.as_bytes())]);
        let run = folder.run(&format!("report --format jsonl {name} z.jsonl"));
        assert_eq!((run.code, &run.rows().last().unwrap()["id"]), (2, &"m".into()), "{name}");
        assert!(run.err.starts_with(&format!("error: {name}")), "{}", run.err);
        assert_has(&run.err, cause);
    }
}

#[test]
fn no_damage_to_a_container_costs_the_batch() {
    let (mut rng, folder) =
        (fastrand::Rng::with_seed(7), Folder::with(&[("z.jsonl", MISSED.as_bytes())]));
    for name in [
        "workbooks/gnumeric.xls",
        "workbooks/libreoffice.xls",
        "workbooks/gnumeric.xlsx",
        "cases/containers/logs.zip",
        "cases/containers/gz-inside.tgz",
    ] {
        for round in 0..300 {
            let mut bytes = fixture(name);
            for _ in 0..rng.usize(1..9) {
                let at = rng.usize(8..bytes.len());
                bytes[at] = rng.choice([0, 0xff, 0x7f, bytes[at] ^ 1]).unwrap();
            }
            folder.write(&format!("a/{round}/{name}"), &bytes);
        }
    }
    let run = folder.run("report --format jsonl --containers .");
    assert_eq!(run.code, 2);
    assert!(run.rows().iter().any(|row| row["file"] == "./z.jsonl" && row["id"] == "m"));
    assert!(!run.err.contains("panicked"));
}

#[test]
fn two_members_with_one_name_are_not_passed_in_silence() {
    let packed = zip(&[("a.jsonl", GOOD.as_bytes()), ("b.jsonl", MISSED.as_bytes())]);
    let renamed: Vec<u8> = (0..packed.len())
        .map(|at| if packed[at..].starts_with(b"b.jsonl") { b'a' } else { packed[at] })
        .collect();
    let run = run("report --format jsonl", renamed);
    assert_eq!((run.code, brief(&run.rows(), "id").as_str()), (2, "m"));
    assert_has(&run.err, "two of its members have one name");
}

#[test]
fn a_named_file_is_judged_by_its_content() {
    let folder =
        Folder::with(&[("book.csv", &fixture("open.xlsx")), ("text.xls", b"size\tmoves\n5\ta1\n")]);
    assert_eq!(folder.run("report --format jsonl book.csv text.xls").rows().len(), 31);
}

#[test]
fn exclude_takes_a_part_of_a_name_or_a_whole_path() {
    let log = GOOD.as_bytes();
    let folder = Folder::with(&[
        ("logs/a.jsonl", log),
        ("logs/old/a.jsonl", log),
        ("logs/x.zip", &zip(&[("old/b.jsonl", log), ("c.jsonl", log)])),
    ]);
    for (glob, left) in [
        ("a.jsonl", "x.zip!old/b; x.zip!c"),
        ("old", "a; x.zip!c"),
        ("*.zip", "a; old/a"),
        ("x.zip!c*", "a; old/a; x.zip!old/b"),
        ("./logs/old/", "a; x.zip!old/b; x.zip!c"),
        ("logs/*.jsonl", "old/a; x.zip!old/b"),
        ("**/b.jsonl", "a; old/a; x.zip!c"),
    ] {
        for paths in ["logs", "logs/a.jsonl logs/old/a.jsonl logs/x.zip"] {
            let run =
                folder.run(&format!("report --format jsonl --containers --exclude {glob} {paths}"));
            assert_eq!(
                brief(&run.rows(), "file")
                    .replace('\\', "/")
                    .replace("logs/", "")
                    .replace(".jsonl", ""),
                left,
                "{glob}"
            );
            assert_has(&run.err, "by --exclude");
        }
    }
    assert_eq!(folder.run("report --exclude [ logs").code, 2);
}

#[test]
fn github_points_at_the_container_and_show_looks_inside_it() {
    assert_has(
        &run("check --format github fixtures/open.xlsx", "").out,
        "::error file=fixtures/open.xlsx,title=missed-forfeit::fixtures/open.xlsx!Round 1:7: ",
    );
    assert_has(&run("show fixtures/open.xlsx --id r3-b2", "").out, "fixtures/open.xlsx!Round 3:5");
}

#[test]
fn a_zip_that_lists_only_some_of_its_members_is_an_error() {
    let (one, two) = (
        zip(&[("a.jsonl", GOOD.as_bytes())]),
        zip(&[("a.jsonl", GOOD.as_bytes()), ("b.jsonl", MISSED.as_bytes())]),
    );
    let with_count = |count: u8| {
        let (mut bytes, end) = (two.clone(), two.len() - 22);
        (bytes[end + 8], bytes[end + 10]) = (count, count);
        bytes
    };
    for bytes in [
        [&two[..], &one].concat(),
        [&two[..100], &one, &two[..30]].concat(),
        with_count(1),
        with_count(0),
    ] {
        let run = run("check", bytes);
        assert!(run.code == 2 && run.err.contains("the zip archive is damaged"), "{run:?}");
    }
    assert_eq!(run("check", with_count(2)).code, 1);

    let (mut lzma, listed) =
        (one.clone(), one.windows(4).position(|it| it == b"PK\x01\x02").unwrap());
    (lzma[8], lzma[listed + 10]) = (14, 14);
    assert_has(&run("check", lzma).err, "pack the zip again with Deflate");
}

#[test]
fn old_tars_hard_links_and_padding_lose_no_game() {
    let mut archive = tar::Builder::new(Vec::new());
    for name in ["._hidden", "a.jsonl"] {
        let mut header = tar::Header::new_old();
        header.set_size(GOOD.len() as u64);
        archive.append_data(&mut header, name, GOOD.as_bytes()).unwrap();
    }
    for (name, target) in [("b.jsonl", "._hidden"), ("c.jsonl", "a.jsonl")] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Link);
        header.set_size(0);
        archive.append_link(&mut header, name, target).unwrap();
    }
    let read = run("check --strict --format jsonl", archive.into_inner().unwrap());
    assert_eq!(brief(&read.rows(), "file finding"), "-!b.jsonl unread-file");
    assert_has(&read.err, "1 game in 1 file");

    let packed = fixture("cases/containers/two-streams.jsonl.bz2");
    assert_eq!(rows("", [&packed[..], &[0; 600]].concat()), rows("", packed));
}

#[test]
fn a_glob_goes_by_characters_however_their_accents_are_stored() {
    let folder = Folder::with(&[("e\u{301}.jsonl", GOOD.as_bytes()), ("ü.jsonl", GOOD.as_bytes())]);
    assert_eq!(
        brief(&folder.run("report . --format jsonl --exclude {é,è}*").rows(), "file"),
        "./ü.jsonl"
    );
    assert_has(&folder.run("report . --exclude [é]*").err, "only ASCII");
}
