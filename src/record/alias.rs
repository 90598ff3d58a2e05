//! `--alias`: one name for a player who has several.

use std::collections::HashMap;
use std::str::FromStr;

use super::{Record, names};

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

#[derive(Default)]
pub struct Aliases(HashMap<String, String>);

impl Aliases {
    /// Of two aliases for one name, the later counts.
    pub fn new(aliases: &[Alias]) -> Aliases {
        Aliases(aliases.iter().cloned().map(|Alias { old, new }| (old, new)).collect())
    }

    #[inline]
    pub fn rename(&self, record: &mut Record) {
        if self.0.is_empty() {
            return;
        }
        for side in 0..2 {
            let old = record.labels.players[side].as_deref();
            if let Some(new) = old.and_then(|name| self.0.get(&*names::composed(name))) {
                record.keep_fingerprint();
                record.labels.players[side] = Some(new.clone().into());
            }
        }
    }
}
