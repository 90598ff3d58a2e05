//! `--alias`: one name for a player who has several.

use std::collections::HashMap;
use std::str::FromStr;

use super::Record;
use super::names::{self, Matching};

#[derive(Clone, Debug)]
pub struct Alias {
    old: String,
    new: String,
}

impl FromStr for Alias {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Alias, Self::Err> {
        match typed
            .split_once('=')
            .map(|(old, new)| [old, new].map(|name| names::composed(name.trim()).into_owned()))
        {
            Some([old, new]) if !old.is_empty() && !new.is_empty() => Ok(Alias { old, new }),
            _ => Err("an alias is two names, as in --alias 'S. Oak=Sample Oak'"),
        }
    }
}

impl Alias {
    /// The old name, if the new one is `BYE`.
    pub fn name_of_a_bye(&self) -> Option<&str> {
        self.new.eq_ignore_ascii_case("bye").then_some(&self.old)
    }
}

pub struct Aliases {
    /// The new names by the old ones as they were typed, which come first.
    exact: HashMap<String, String>,
    /// The same by what all spellings of an old name share.
    alike: HashMap<String, String>,
    matching: Matching,
}

impl Aliases {
    /// Of two aliases for one name, the later counts.
    pub fn new(aliases: &[Alias], matching: Matching) -> Aliases {
        let by = |matching: Matching| {
            aliases.iter().map(|Alias { old, new }| (matching.key(old), new.clone())).collect()
        };
        Aliases { exact: by(Matching::Exact), alike: by(matching), matching }
    }

    #[inline]
    pub fn rename(&self, record: &mut Record) {
        if self.exact.is_empty() {
            return;
        }
        for side in 0..2 {
            let players = &mut record.labels.players;
            if let Some(new) = players[side].as_deref().and_then(|old| self.new_name(old)) {
                record.unaliased_players.get_or_insert_with(|| Box::new(players.clone()));
                players[side] = Some(new.clone().into());
            }
        }
    }

    fn new_name(&self, old: &str) -> Option<&String> {
        self.exact.get(&*names::composed(old)).or_else(|| self.alike.get(&self.matching.key(old)))
    }
}
