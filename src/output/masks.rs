//! The masks of e-mail addresses, which the gate numbers in input order and any worker applies.

use std::sync::{PoisonError, RwLock};

use crate::problem::Cause;
use crate::record::Masks;
use crate::record::names::Matching;
use crate::verdict::Verdict;

pub struct SharedMasks(RwLock<Masks>);

impl SharedMasks {
    pub fn new(matching: Matching) -> SharedMasks {
        SharedMasks(RwLock::new(Masks::new(matching)))
    }

    pub fn add(&self, verdict: &Verdict) {
        if verdict.labels.addresses().next().is_some() {
            self.0.write().unwrap_or_else(PoisonError::into_inner).add(verdict.labels);
        }
    }

    /// Calls `publish` with the verdict as it may be shown to anyone.
    pub fn publish<T>(&self, verdict: &Verdict, publish: impl FnOnce(&Verdict) -> T) -> T {
        verdict.published(&self.0.read().unwrap_or_else(PoisonError::into_inner), publish)
    }

    pub fn note(&self) -> Option<Cause> {
        Cause::addresses_masked(self.0.read().unwrap_or_else(PoisonError::into_inner).count())
    }
}
