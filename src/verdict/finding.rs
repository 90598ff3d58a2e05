//! The things that an audit reports about a game.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Forfeit,
    MissedForfeit,
    WrongfulForfeit,
    Mismatch,
    Invalid,
    Echo,
}

impl Finding {
    pub const ALL: [Finding; 6] = [
        Finding::Forfeit,
        Finding::MissedForfeit,
        Finding::WrongfulForfeit,
        Finding::Mismatch,
        Finding::Invalid,
        Finding::Echo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Finding::Forfeit => "forfeit",
            Finding::MissedForfeit => "missed-forfeit",
            Finding::WrongfulForfeit => "wrongful-forfeit",
            Finding::Mismatch => "mismatch",
            Finding::Invalid => "invalid",
            Finding::Echo => "echo",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings(u8);

impl Findings {
    pub fn insert(&mut self, finding: Finding) {
        self.0 |= 1 << finding as u8;
    }

    pub fn contains(self, finding: Finding) -> bool {
        self.0 & (1 << finding as u8) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn intersects(self, other: Findings) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Finding> {
        Finding::ALL.into_iter().filter(move |&finding| self.contains(finding))
    }
}

impl FromIterator<Finding> for Findings {
    fn from_iter<I: IntoIterator<Item = Finding>>(members: I) -> Findings {
        let mut findings = Findings::default();
        members.into_iter().for_each(|member| findings.insert(member));
        findings
    }
}
