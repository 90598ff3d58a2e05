//! Properties of all readers: spellings and block boundaries change nothing, and no input breaks them.

mod spellings;

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::fields::{MoveList, Value, read_moves_fast};
use super::formats::json;
use super::properties::{assert_json_twins_agree, audit, audit_with};
use super::{Asker, Found, Input, InputFormat, Options, Reader, Schema, Scope, Walk};
use crate::record::Coordinates;

/// Every small fixture, and the format of its name.
fn fixtures() -> Vec<(Vec<u8>, Option<InputFormat>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let is_log_name =
        |name: &str| InputFormat::of_name(name).is_some() && !name.ends_with(".expected.json");
    let scope = Scope {
        is_log_name,
        ..Reader::new(None, Options::default()).scope(vec![Input::File(folder)])
    };
    let small = Walk::new(scope)
        .filter(|entry| matches!(&entry.found, Found::Log(body) if body.len < Some(3000)));
    small
        .map(|entry| (std::fs::read(&*entry.name).unwrap(), InputFormat::of_name(&entry.name)))
        .collect()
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
fn no_fixture_depends_on_where_blocks_are_cut() {
    let fixtures = fixtures();
    assert!(fixtures.len() > 70);
    for (bytes, format) in fixtures {
        let whole = audit(&bytes, format, 1 << 16);
        for block_bytes in 1..130 {
            assert_eq!(
                audit(&bytes, format, block_bytes),
                whole,
                "{block_bytes}: {}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn no_mutation_breaks_a_reader_or_makes_it_depend_on_blocks() {
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(7);
    for (original, format) in fixtures() {
        for _ in 0..rounds {
            let mut bytes = original.repeat(rng.usize(1..3));
            mutate(&mut bytes, &mut rng);
            let (format, block_bytes) = (format.filter(|_| rng.bool()), rng.usize(1..200));
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(
                audit(&bytes, format, block_bytes),
                audit(&bytes, format, 1 << 16),
                "{block_bytes}: {shown:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn every_spelling_of_a_batch_gives_the_same_verdicts(seed: u64, block_bytes in 1_usize..600) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let games = spellings::batch(&mut rng);
        let (clean, _) = audit(spellings::clean(&games).as_bytes(), None, 1 << 16);
        let file = spellings::any(&games, &mut rng);
        let coordinates = Coordinates { cell_index: file.has_cell_numbers, ..Coordinates::default() };
        let (rows, is_whole) = audit_with(Options { coordinates, ..Options::default() }, &file.bytes, None, block_bytes);
        let expected: Vec<_> = file.lines.into_iter().zip(clean.into_iter().map(|(_, verdict)| verdict)).collect();
        prop_assert_eq!((rows, is_whole), (expected, true), "{}", file.text);
    }

    #[test]
    fn no_event_log_depends_on_where_blocks_are_cut(seed: u64, block_bytes in 1_usize..200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let event = |cell: usize| {
            let id = ["", r#""id":"a","#, r#""id":"a","#, r#""id":"b","#][rng.usize(..4)];
            let round = ["", "", r#""round":1,"#, r#""round":2,"#][rng.usize(..4)];
            let step = format!(r#""x":{},"y":{}}}"#, cell % 5, cell / 5);
            format!("{{{id}{round}{}\n", [&step, &step, r#""size":5}"#, r#""si"#][rng.usize(..4)])
        };
        let log: String = (0..12).map(event).collect();
        let read = |block_bytes| audit(log.as_bytes(), Some(InputFormat::Json), block_bytes);
        prop_assert_eq!(read(block_bytes), read(1 << 16), "{}", log);
    }

    #[test]
    fn the_fast_paths_for_a_single_move_equal_serde_json(seed: u64, has_paths: bool) {
        const KEYS: &[&str] = &["id", "game_id", "_id", "event", "type", "round", "ply", "x", "x", "y", " Y", "\\u0079", "move", "moves", "scores", "at", "p1"];
        const VALUES: &[&str] = &["0", "7", "12", "-3.5", "1e2", "null", "true", "NaN", r#""""#, r#"" a1 ""#, r#""é""#, r#""a\"b""#, r#""1.5E+18""#, "[]", "[1, 2]", r#"{"x":1,"y":2}"#, r#"{"$oid":"a"}"#];
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut schema = Schema::new(&if has_paths { vec!["x=at.x".parse().unwrap()] } else { Vec::new() });
        schema.keep("type", Asker::Keep);
        let options = Arc::new(Options { schema, ..Options::default() });
        let members: Vec<_> = (0..rng.usize(..8)).map(|_| {
            let [key, gap, value] = [KEYS, &["", "", " "], VALUES].map(|all| all[rng.usize(..all.len())]);
            format!("{gap}\"{key}\":{gap}{value}{gap}")
        }).collect();
        let mut record = format!("{{{}}}\n", members.join(",")).into_bytes();
        for _ in 0..3 {
            json::assert_event_twins_agree(&String::from_utf8_lossy(&record), &options);
            mutate(&mut record, &mut rng);
        }
    }

    #[test]
    fn a_fast_path_through_a_list_equals_serde_json(seed: u64) {
        const SEATS: &[&str] = &[r#"{"name":"A"}"#, r#"{ "Name": "B", "x": [1] }"#, r#"{"name":null}"#, r#"{"name":{"$oid":"c"}}"#, r#"{"$oid":"d"}"#, "{}", r#""{\"name\":\"E\"}""#, "7", "[0,1]"];
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut schema = Schema::new(&["p1=seats.0.name", "p2=seats.1.name", "moves=seats.2"].map(|it| it.parse().unwrap()));
        schema.keep("seats.1", Asker::Keep);
        let (options, mut keys) = (Arc::new(Options { schema, ..Options::default() }), json::KeyCache::default());
        let seats: Vec<_> = (0..rng.usize(..5)).map(|_| SEATS[rng.usize(..SEATS.len())]).collect();
        let mut record = format!(r#"{{"seats":[{}],"size":5}}"#, seats.join(", ")).into_bytes();
        for _ in 0..3 {
            assert_json_twins_agree(&String::from_utf8_lossy(&record), &options, &mut keys);
            mutate(&mut record, &mut rng);
        }
    }

    #[test]
    fn the_fast_json_path_equals_serde_json(seed: u64, base in 0_i16..2, row_first: bool, cell_index: bool) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut schema = Schema::new(&[]);
        schema.keep("clock.moves.0", Asker::Keep);
        let options = Arc::new(Options { coordinates: Coordinates { base, row_first, upward: false, cell_index }, schema, ..Options::default() });
        let mut keys = json::KeyCache::default();
        for game in spellings::batch(&mut rng) {
            let mut texts = [spellings::json_record(&game, &mut rng), spellings::json_moves(&game, &mut rng)].map(String::into_bytes);
            for round in 0..3 {
                let [record, moves] = texts.each_ref().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
                assert_json_twins_agree(&record, &options, &mut keys);
                if let Some((fast, len)) = read_moves_fast(&moves, &options) {
                    prop_assert!(serde_json::from_str::<serde_json::Value>(&moves[..len]).is_ok(), "{}", moves);
                    prop_assert_eq!(fast, MoveList::read_slow(&Value::Nested(moves[..len].trim()), &options), "{}", moves);
                } else {
                    prop_assert!(round > 0 || !moves.starts_with("[[") || moves.contains(['"', '.']), "{}", moves);
                }
                texts.iter_mut().for_each(|text| mutate(text, &mut rng));
            }
        }
    }
}
