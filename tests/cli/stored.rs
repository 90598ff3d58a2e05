//! Settings files and baselines as releases wrote them. Those in `fixtures/stored*` are never to be made again.

use crate::support::*;

/// Each folder, the arguments of a run in it, and how many findings its baseline excuses in that run.
const STORED: [(&str, &str, usize); 7] = [
    ("stored", ".", 9),
    ("stored-damaged", "logs --fail-on missed-forfeit,wrongful-forfeit,mismatch,invalid", 40),
    ("stored-damaged", "legacy/western.csv --encoding windows-1252", 2),
    ("stored-damaged", "legacy/cyrillic.csv --encoding windows-1251", 2),
    ("stored-damaged", "sized --size 6", 1),
    ("stored-rulings", "logs", 9),
    ("stored-version-2", "logs", 9),
];

fn notes(baseline: &str) -> Vec<&str> {
    let entries = baseline.lines().skip(2);
    let mut notes: Vec<_> = entries
        .filter_map(|line| match line.rsplit_once("\" ") {
            Some((_, rest)) if line.starts_with('"') => rest.splitn(3, ' ').nth(2),
            _ => Some(line),
        })
        .collect();
    notes.sort_unstable();
    notes
}

#[test]
fn every_stored_baseline_excuses_its_findings_before_and_after_an_update() {
    for (name, arguments, excused) in STORED {
        let folder = Folder::copy_of(name);
        for is_updated in [false, true] {
            let run = folder.run(&format!("check {arguments}"));
            assert_eq!((run.code, run.out.as_str()), (0, ""), "{name}: {}", run.err);
            assert_has(&run.err, &format!("excused {excused} finding"));
            let is_old = !is_updated && name != "stored-version-2";
            assert_eq!(run.err.contains("of an earlier version"), is_old, "{name}");
            assert_eq!(folder.run(&format!("check {arguments} --update-baseline")).code, 0);
        }
        assert!(folder.read("mirror-audit.baseline").starts_with("# mirror-audit baseline 2\n"));
    }
}

#[test]
fn an_update_keeps_the_notes_and_writes_the_stored_fingerprints() {
    let folder = Folder::copy_of("stored-rulings");
    let old = folder.read("mirror-audit.baseline");
    folder.run("check logs --update-baseline");
    let new = folder.read("mirror-audit.baseline");
    assert_eq!((notes(&new), notes(&old).len()), (notes(&old), 3));
    assert_eq!(new, Folder::copy_of("stored-version-2").read("mirror-audit.baseline"));
}

#[test]
fn no_old_entry_excuses_the_new_finding() {
    let run = Folder::copy_of("stored-damaged").run("check logs --format jsonl");
    assert_eq!(brief(&run.rows(), "finding"), "unexplained; unexplained");
}

#[test]
fn a_fingerprint_covers_the_outcome_and_not_the_encoding() {
    let game = MISSED.replace("Ada", "Дуб").replace("}", ",\"outcome\":\"p2\"}");
    let folder = Folder::with(&[("a.jsonl", &encoding_rs::WINDOWS_1251.encode(&game).0)]);
    assert_eq!(
        folder.run("check a.jsonl --encoding windows-1251 --baseline b --update-baseline").code,
        0
    );
    folder.write("a.jsonl", game.as_bytes());
    assert_eq!(folder.run("check a.jsonl --baseline b").code, 0);
    folder.write("a.jsonl", game.replace(":\"p2\"}", ":\"draw\"}").as_bytes());
    assert_eq!(folder.run("check a.jsonl --baseline b").code, 1);
}
