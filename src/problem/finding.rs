//! The things that an audit reports about a game.

/// All that is said about one kind of finding.
pub struct About {
    /// In options and output, and so fixed for good.
    pub name: &'static str,
    /// What the summary counts.
    pub noun: &'static str,
    /// It is about a forfeit, and is shown more loudly than the others.
    pub is_alarming: bool,
    pub meaning: &'static str,
}

/// Defines the findings, their list and their words together, so that none can lack one of them.
macro_rules! findings {
    ($($variant:ident => $about:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Finding { $($variant),* }

        impl Finding {
            pub const ALL: [Finding; [$(Finding::$variant),*].len()] = [$(Finding::$variant),*];

            pub fn about(self) -> &'static About {
                match self { $(Finding::$variant => &$about),* }
            }
        }
    };
}

findings! {
    Forfeit => About {
        name: "forfeit",
        noun: "forfeit",
        is_alarming: true,
        meaning: "the second player mirrored the opening moves under one symmetry, and loses.",
    },
    MissedForfeit => About {
        name: "missed-forfeit",
        noun: "missed forfeit",
        is_alarming: true,
        meaning: "that happened, but the game went on or was given another result.",
    },
    WrongfulForfeit => About {
        name: "wrongful-forfeit",
        noun: "wrongful forfeit",
        is_alarming: true,
        meaning: "the record claims a mirror forfeit that did not happen.",
    },
    Mismatch => About {
        name: "mismatch",
        noun: "mismatch",
        is_alarming: false,
        meaning: "the recorded result or scores are unclear, or are not what the moves give.",
    },
    Invalid => About {
        name: "invalid",
        noun: "invalid record",
        is_alarming: false,
        meaning: "the record cannot be read, or has an illegal move.",
    },
    Echo => About {
        name: "echo",
        noun: "echo",
        is_alarming: false,
        meaning: "a long run of copied moves that the rule does not cover. It changes no result.",
    },
    Unexplained => About {
        name: "unexplained",
        noun: "unexplained win",
        is_alarming: false,
        meaning: "the game ends as a mirror forfeit would, but there was none, and no other ending is given.",
    },
}

impl Finding {
    pub fn name(self) -> &'static str {
        self.about().name
    }
}

const _: () = assert!(Finding::ALL.len() <= u8::BITS as usize, "`Findings` needs a wider number");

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
