//! The one measure of whether some values are the moves of games.
//!
//! A stone never goes on a cell that is taken. So true moves repeat a recent one far more seldom than chance would,
//! and the measure is the logarithm of how much likelier that makes them to be moves.

use foldhash::HashSet;

/// The share of true moves that repeat a recent one, after an undo, a refusal or the start of a rematch.
const SLIPS: f64 = 0.05;
/// How many moves count as recent.
const RECENT: usize = 12;

/// Below this, values may look like moves by chance.
pub const ENOUGH: f64 = 6.0;

/// Each sequence has a number for each cell that one game or one id has played.
pub fn evidence(sequences: &[Vec<u32>]) -> f64 {
    let cells = sequences.iter().flatten().collect::<HashSet<_>>().len();
    let steps = || sequences.iter().flat_map(|it| it.windows(2));
    let (rises, falls) = (
        steps().filter(|two| two[0] < two[1]).count(),
        steps().filter(|two| two[0] > two[1]).count(),
    );
    // A counter or a clock never repeats either.
    if 8 * rises.min(falls) < rises.max(falls) {
        return 0.0;
    }
    let mut seen = HashSet::default();
    let mut evidence = 0.0;
    for sequence in sequences {
        for (at, cell) in sequence.iter().enumerate().skip(1) {
            // What every game has alike is evidence only once.
            if !seen.insert(&sequence[at.saturating_sub(2)..=at]) {
                continue;
            }
            let recent = &sequence[at.saturating_sub(RECENT.min(cells / 2))..at];
            let chance = (recent.len() as f64 / cells as f64).max(SLIPS);
            evidence +=
                if recent.contains(cell) { SLIPS / chance } else { (1.0 - SLIPS) / (1.0 - chance) }
                    .ln();
        }
    }
    evidence
}
