//! The lines of `check`'s summary that say what a pass rests on.

use crate::batch::Summary;
use crate::cli::console::Console;
use crate::problem::{Finding, Findings, counted, grouped};

pub fn explain_grounds(summary: &Summary, fail_on: Findings, console: &Console) {
    if summary.totals.games == 0 {
        return;
    }
    let grounds = &summary.grounds;
    let [results, scores, reasons] =
        [grounds.with_a_result, grounds.with_scores, grounds.with_a_reason].map(grouped);
    console.summarise(&format!("games with a claim to compare: {results} with a result, {scores} with scores, {reasons} with a reason"));
    if grounds.jelmata_games > 0 && (grounds.with_a_result == 0 || grounds.with_scores == 0) {
        console.summarise(
            "if the log has more claims than that, `mirror-audit init` finds their fields",
        );
    }
    explain_forfeits(summary, fail_on, console);
    if grounds.with_a_reason == 0 && grounds.has_an_early_win {
        console.summarise("no record gives a reason, so a wrongful forfeit shows at most as unexplained; --field reason=NAME reads one");
    }
}

fn explain_forfeits(
    Summary { totals, grounds, .. }: &Summary,
    fail_on: Findings,
    console: &Console,
) {
    let forfeits = totals.count(Finding::Forfeit);
    if forfeits == 0 && grounds.jelmata_games > 0 {
        console.summarise("no game tripped the rule, so nothing shows whether it is enforced");
    }
    let enforced = grounds.enforced_forfeits;
    if enforced > 0 && !fail_on.contains(Finding::Forfeit) {
        let enforced = counted(enforced, "properly enforced forfeit");
        console.summarise(&format!(
            "{enforced} did not fail the check; --fail-on forfeit fails on them"
        ));
    }
    if let unproven @ 1.. = grounds.unproven_forfeits {
        let unproven = counted(unproven, "forfeit");
        console.summarise(&format!("only the moves were checked in {unproven} with no recorded result; --field result=NAME reads one"));
    }
}
