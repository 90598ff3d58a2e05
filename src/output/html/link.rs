//! The key by which a link finds its game, whatever other games the page holds.

use xxhash_rust::xxh3::Xxh3;

use crate::mirror::{Outcome, Player};
use crate::record::{Masks, names};
use crate::verdict::{Trace, Verdict};

/// Ten hex digits. Only what the page shows goes into them, so they give nothing else away.
/// Links that people have sent hold these, so a change to what goes in breaks those links.
pub fn key(verdict: &Verdict, trace: &Trace) -> String {
    // The number of an address's mask depends on the other games, so it is left out.
    let labels = verdict.record.labels.published(&Masks::default());
    let mut hash = Xxh3::new();
    let mut add = |part: &str| {
        hash.update(part.as_bytes());
        hash.update(&[0xff]);
    };
    for label in [&labels.id, &labels.event, &labels.round, &labels.date] {
        add(label.as_deref().unwrap_or_default());
    }
    for player in Player::BOTH {
        add(&names::bare(labels.player(player).unwrap_or_default()));
    }
    add(verdict.claims.outcome.map_or("", Outcome::name));
    for step in &trace.steps {
        add(&step.name);
    }
    // A record that shows nothing of its game has only its place.
    if labels.id.is_none() && labels.is_nameless() && trace.steps.is_empty() {
        add(&format!("{}:{}", verdict.place.file, verdict.place.line));
    }
    format!("{:010x}", hash.digest() >> 24)
}
