//! `--points`: what a win, a draw and a loss are worth.

use std::str::FromStr;

/// In thousandths, so that equal totals are exactly equal.
#[derive(Clone, Copy, Debug)]
pub struct Points([i64; 3]);

impl Default for Points {
    fn default() -> Points {
        Points([1000, 500, 0])
    }
}

impl FromStr for Points {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Points, Self::Err> {
        const FORM: &str = "give the points of a win, a draw and a loss, with up to three decimals, as in 3,1,0 or 1,0.5,0";
        let thousandths = |text: &str| {
            let exact = 1000.0 * text.trim().replace('½', ".5").parse::<f64>().ok()?;
            ((exact - exact.round()).abs() < 1e-6 && exact.abs() <= 1e9)
                .then_some(exact.round() as i64)
        };
        let values: Option<Vec<i64>> = typed.split(',').map(thousandths).collect();
        values.and_then(|values| values.try_into().ok()).map(Points).ok_or(FORM)
    }
}

impl Points {
    /// The thousandths for these numbers of wins, draws and losses.
    pub fn of(self, results: [u64; 3]) -> i64 {
        self.0.iter().zip(results).map(|(worth, count)| worth * count as i64).sum()
    }

    /// How many decimals show every total exactly, and at least one.
    pub fn decimals(self) -> usize {
        let are_multiples_of = |step: i64| self.0.iter().all(|worth| worth % step == 0);
        3 - usize::from(are_multiples_of(10)) - usize::from(are_multiples_of(100))
    }
}
