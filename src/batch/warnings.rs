//! The warnings of a run, kept so that a page or an annotation can repeat them.

#[derive(Debug)]
pub struct Warning {
    /// The file and the line, unless it is about the whole batch.
    pub place: Option<(String, Option<u64>)>,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Warnings {
    pub first: Vec<Warning>,
    /// How many came after those.
    pub more: u64,
}

impl Warnings {
    const LIMIT: usize = 100;

    /// Returns the warning if it is kept. The few that are about the whole batch always are.
    pub fn add(&mut self, warning: Warning) -> Option<&Warning> {
        if self.first.len() >= Warnings::LIMIT && warning.place.is_some() {
            self.more += 1;
            return None;
        }
        self.first.push(warning);
        self.first.last()
    }

    pub fn count(&self) -> u64 {
        self.first.len() as u64 + self.more
    }
}
