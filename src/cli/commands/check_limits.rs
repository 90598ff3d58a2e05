//! The lines of `check`'s summary that say what a pass does not mean.

use crate::batch::Summary;
use crate::cli::console::Console;
use crate::input::{Field, Options, advice};
use crate::output::safe;
use crate::problem::{Finding, Findings, counted};

/// Says what did not fail the check, and what the records gave it no means to test.
pub fn explain_limits(summary: &Summary, fail_on: Findings, console: &Console) {
    let unchecked = summary.signs.forfeits_with_no_result;
    let sound =
        summary.totals.count(Finding::Forfeit) - summary.totals.count(Finding::MissedForfeit);
    if sound > 0 && !fail_on.contains(Finding::Forfeit) {
        let forfeits =
            counted(sound, if unchecked > 0 { "forfeit" } else { "properly enforced forfeit" });
        console.summarise(&format!(
            "{forfeits} did not fail the check; --fail-on forfeit fails on them"
        ));
    }
    if unchecked > 0 {
        let forfeits = counted(unchecked, "forfeit");
        console.summarise(&format!(
            "only the moves were checked in {forfeits} with no recorded result; --field result=NAME reads one"
        ));
    }
}

/// Says which scores or reasons went unchecked, and how they would be read.
pub fn name_unread_fields(summary: &Summary, options: &Options, console: &Console) {
    let (signs, schema) = (&summary.signs, &options.schema);
    let scores = schema.unread_with("score");
    if !signs.has_scores && !scores.is_empty() {
        let cure = advice::score_options(&scores).unwrap_or_else(|| {
            format!("--field p1_score=NAME --field p2_score=NAME, from {}", scores.join(", "))
        });
        console.summarise(&format!(
            "no recorded score was checked; to read them, use {}",
            safe(&cure)
        ));
    }
    let reasons = schema.unread_with("reason");
    if signs.lack_reasons() || (!signs.has_reason && !reasons.is_empty()) {
        let cures: Vec<String> =
            reasons.chunks(1).map(|name| advice::option(Field::Reason, name)).collect();
        let cure =
            if cures.is_empty() { "--field reason=NAME".to_owned() } else { cures.join(" or ") };
        console.summarise(&format!(
            "no record gives a reason, so a wrongful forfeit cannot show; {} reads one",
            safe(&cure)
        ));
    }
}
