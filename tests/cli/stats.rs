use crate::support::*;

const LOG: &str = "\
round,size,p1,p2,result,moves
10,5,Ada,Ben,p2,a2 b1 b4 d2 c5 e3
2,7,Ada,Zoë,p1,a4 g4 b4 f4 c4 e4
2,10,Ben,Ada,draw,a1 c2 a2
,5,Zoe\u{308},Ben,,c3 a1 e5 b1 d5 c1 c5 d1 b5 a2 e4
2,5,Ben,Ada,p1,a1 a1
3,,Ada,,p1,
";

fn stats(options: &str) -> String {
    run(&format!("stats --format csv --duplicates warn {options}"), LOG).out
}

#[test]
fn totals_count_winners_statuses_and_findings() {
    assert_eq!(stats("").lines().nth(1), Some("all,6,2,0.3333,1,0,4,0,1,1,1,0,1,5,0.7500"));
}

#[test]
fn corrected_standings_stand_beside_the_recorded_ones() {
    assert_eq!(
        stats("--by player").lines().skip(1).collect::<Vec<_>>(),
        [
            "Ada,5,3,2,3,1,1,3.5,2.5,0,0.0000,0,3,1,0,1",
            "Ben,4,2,2,1,1,1,1.5,2.5,1,0.5000,0,5,1,1,2",
            "Zoë,2,1,1,0,1,0,0.0,0.0,1,1.0000,1,5,0,1,3",
        ]
    );
    assert_has(&run("stats --by player --duplicates warn", LOG).out, "*2.5");
}

#[test]
fn groups_are_sorted_with_numbers_as_numbers() {
    let keys = |key: &str| {
        brief(
            &run(&format!("stats --format jsonl --duplicates warn --by {key}"), LOG).rows(),
            &format!("{key} games"),
        )
    };
    assert_eq!(keys("round"), "2 3; 3 1; 10 1; null 1");
    assert_eq!(keys("size"), "5 3; 7 1; 10 1; null 1");
    assert_eq!(keys("symmetry"), "vertical 1; main-diagonal 1; rotate-180 2");
    assert_eq!([keys("event"), keys("ruleset"), keys("file")], ["null 6", "jelmata 6", "- 6"]);
}

#[test]
fn totals_merge_across_workers() {
    let (header, games) = LOG.split_once('\n').unwrap();
    let many = run(
        "stats --format csv --by player --duplicates off -j 3",
        format!("{header}\n{}", games.repeat(5000)),
    );
    assert_eq!(
        many.out.lines().nth(1),
        Some("Ada,25000,15000,10000,15000,5000,5000,17500.0,12500.0,0,0.0000,0,3,5000,0,1")
    );
    assert_eq!(many.code, 1);
}

#[test]
fn one_batch_may_mix_games() {
    let rows =
        run("stats --by ruleset --format jsonl fixtures/tournament fixtures/chess fixtures/go", "")
            .rows();
    assert_eq!(
        brief(&rows, "ruleset games echoes"),
        "chess 3 1; chess-howe 1 0; chess-missoum 1 0; go 2 1; jelmata 30 2"
    );
}
