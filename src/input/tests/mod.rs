//! Properties of all readers: spellings and the ends of windows change nothing, and no input breaks them.

mod spellings;

use std::path::Path;

use proptest::prelude::*;

use super::fields::{read_moves_fast, read_moves_slow};
use super::formats::json;
use super::properties::{assert_windows_change_nothing, audit, audit_with};
use super::{Input, InputFormat, Options, Reader};
use crate::record::{Base, Coordinates};

/// Every small fixture, and the format of its name.
fn fixtures() -> Vec<(Vec<u8>, Option<InputFormat>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let scope = Reader::scope(vec![Input::File(folder)]);
    let mut paths: Vec<String> =
        scope.files().map(|file| file.path().to_string_lossy().into_owned()).collect();
    paths.retain(|path| InputFormat::of_name(path).is_some() && !path.ends_with(".expected.json"));
    paths.sort();
    let files = paths.iter().map(|path| (std::fs::read(path).unwrap(), InputFormat::of_name(path)));
    files.filter(|(bytes, _)| bytes.len() < 3000).collect()
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    const TELLING: &[u8] = b"{}[]()\"\\,;:.\n\r\t -*$%0129xaBW\0\xff\xc2\xe2\x95";
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=bytes.len());
        let span = at..(at + rng.usize(1..20)).min(bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(span)),
            2 => drop(bytes.splice(at..at, bytes[span].to_vec())),
            3 | 4 if at < bytes.len() => drop(bytes.remove(at)),
            5 if at < bytes.len() => bytes[at] = rng.u8(..),
            _ => bytes.insert(at, TELLING[rng.usize(..TELLING.len())]),
        }
    }
}

#[test]
fn no_mutation_breaks_a_reader_or_makes_it_depend_on_its_window() {
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(7);
    let fixtures = fixtures();
    assert!(fixtures.len() > 70);
    for (original, format) in fixtures {
        assert_windows_change_nothing(&original, format, rng.usize(..200));
        for round in 0..rounds {
            let mut bytes = original.repeat(rng.usize(1..3));
            mutate(&mut bytes, &mut rng);
            audit(&bytes, format.filter(|_| rng.bool()));
            if round % 50 == 0 {
                assert_windows_change_nothing(&bytes, format, rng.usize(..200));
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn every_spelling_of_a_batch_gives_the_same_verdicts(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let games = spellings::batch(&mut rng);
        let clean = audit(spellings::clean(&games).as_bytes(), None).games;
        let file = spellings::any(&games, &mut rng);
        let coordinates = Coordinates { cell_index: file.has_cell_numbers, ..Coordinates::default() };
        let audited = audit_with(Options { coordinates, ..Options::default() }, &file.bytes, None);
        // A joined game also says that it is the first under its id.
        let occasion = format!("occasion: [0, {}]", u8::from(file.is_joined));
        let verdicts = clean.into_iter().map(|(_, verdict)| verdict.replace("occasion: [0, 0]", &occasion));
        let expected: Vec<_> = file.lines.into_iter().zip(verdicts).collect();
        prop_assert_eq!((audited.games, audited.has_an_error), (expected, false), "{}", file.text);
    }

    #[test]
    fn the_fast_path_through_a_records_members_equals_serde_json(seed: u64) {
        const KEYS: &[&str] = &["id", "game_id", "event", "ply", "x", " Y", "\\u0079", "move", "moves", "scores", "p1"];
        const VALUES: &[&str] = &["0", "7", "12", "-3.5", "1e2", "null", "true", "NaN", r#""""#, r#"" a1 ""#, r#""é""#, r#""a\"b""#, r#""1.5E+18""#, "[]", "[1, 2]", r#"{"x":1,"y":2}"#, r#"{"$oid":"a"}"#];
        let mut rng = fastrand::Rng::with_seed(seed);
        let members: Vec<_> = (0..rng.usize(..8)).map(|_| {
            let [key, gap, value] = [KEYS, &["", "", " "], VALUES].map(|all| all[rng.usize(..all.len())]);
            format!("{gap}\"{key}\":{gap}{value}{gap}")
        }).collect();
        let mut record = format!("{{{}}}\n", members.join(",")).into_bytes();
        for _ in 0..3 {
            let before = String::from_utf8_lossy(&record).into_owned();
            mutate(&mut record, &mut rng);
            json::assert_fast_equals_slow(&[&before, &before, &String::from_utf8_lossy(&record), &before], &Options::default());
        }
    }

    #[test]
    fn the_moves_that_servers_write_take_the_fast_path(seed: u64) {
        let (mut rng, options) = (fastrand::Rng::with_seed(seed), Options::default());
        for form in [r#"{"turn":N,"x":X,"y":1}"#, r#"{"move":"bX","ms":9N}"#, r#"{"n": N, "move": [X, 0], "color": "p1"}"#] {
            let objects = (1..6).map(|turn| form.replace('N', &turn.to_string()).replace('X', &rng.u8(1..12).to_string()));
            let moves = format!("[{}]", objects.collect::<Vec<_>>().join(","));
            let mut texts = [format!(r#"{{"moves":{{"size":5,"seats":[{{"a":"b"}}],"all":{moves}}}}}"#), moves].map(String::into_bytes);
            for round in 0..3 {
                let [record, moves] = texts.each_ref().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
                json::assert_fast_equals_slow(&[&record], &options);
                match read_moves_fast(&moves, &options) {
                    Some((fast, len)) => prop_assert_eq!(fast, read_moves_slow(moves[..len].trim(), &options), "{}", moves),
                    None => prop_assert!(round > 0, "{}", moves),
                }
                texts.iter_mut().for_each(|text| mutate(text, &mut rng));
            }
        }
    }

    #[test]
    fn the_fast_path_through_a_list_of_moves_equals_serde_json(seed: u64, base in 0_u8..2, row_first: bool, cell_index: bool) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let coordinates = Coordinates { base: Base::Stated(base), row_first, upward: false, cell_index };
        let options = Options { coordinates, ..Options::default() };
        for game in spellings::batch(&mut rng) {
            let mut texts = [spellings::json_record(&game, &mut rng), spellings::json_moves(&game, &mut rng)].map(String::into_bytes);
            for round in 0..3 {
                let [record, moves] = texts.each_ref().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
                json::assert_fast_equals_slow(&[&record], &options);
                if let Some((fast, len)) = read_moves_fast(&moves, &options) {
                    prop_assert!(serde_json::from_str::<serde_json::Value>(&moves[..len]).is_ok(), "{}", moves);
                    prop_assert_eq!(fast, read_moves_slow(moves[..len].trim(), &options), "{}", moves);
                } else {
                    prop_assert!(round > 0 || !moves.starts_with("[[") || moves.contains(['"', '.']), "{}", moves);
                }
                texts.iter_mut().for_each(|text| mutate(text, &mut rng));
            }
        }
    }
}
