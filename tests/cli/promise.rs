//! The names that users' programs rely on. These lists may only grow, and only at their ends.

use crate::support::*;

const TOTALS: &str = "games,forfeits,forfeit_rate,missed_forfeits,wrongful_forfeits,p1_wins,p2_wins,draws,unfinished,invalid,mismatches,echoes,best_score,p1_win_rate";

fn json_keys(command: &str) -> String {
    let out = run(&format!("{command} --format jsonl"), MISSED).out;
    let before_colons = out.lines().next().unwrap().split("\":").collect::<Vec<_>>();
    before_colons[..before_colons.len() - 1]
        .iter()
        .map(|part| part.rsplit('"').next().unwrap())
        .collect::<Vec<_>>()
        .join(",")
}

fn assert_names(command: &str, names: &str) {
    assert_eq!(run(&format!("{command} --format csv"), MISSED).out.lines().next(), Some(names));
    assert_eq!(json_keys(command), names);
}

#[test]
fn report_columns() {
    assert_names(
        "report",
        "file,line,record,id,event,round,ruleset,size,p1,p2,status,turns,forfeit_symmetries,forfeit_turn,p1_score,p2_score,\
         winner,recorded_winner,findings,opening_pairs,break_turn,break_reason,run_pairs,run_start,run_symmetries,run_copier,\
         last_symmetric_turn,message,corrected,ruling",
    );
}

#[test]
fn stats_columns() {
    assert_names("stats", &format!("batch,{TOTALS}"));
    for key in ["symmetry", "size", "event", "round", "ruleset", "file"] {
        assert_names(&format!("stats --by {key}"), &format!("{key},{TOTALS}"));
    }
    assert_names(
        "stats --by player",
        "player,games,as_p1,as_p2,wins,losses,draws,points,recorded_points,forfeits,forfeit_rate,echoes,best_score,corrected,undecided,rank",
    );
}

#[test]
fn check_keys() {
    assert_eq!(json_keys("check"), "file,line,record,id,finding,message");
}

#[test]
fn screen_columns() {
    let header =
        |options: &str| run(&format!("screen --format csv {options}"), MISSED).csv()[0].join(",");
    assert_eq!(header(""), "player,games,flagged,expected,evidence,stands_out");
    assert_eq!(
        header("--games"),
        "file,line,record,id,player,side,symmetry,start,end,copied,playable,evidence"
    );
}
