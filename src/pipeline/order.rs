//! Puts results back in input order, and bounds how many may wait.
//!
//! Workers block here, inside rayon's pool. That cannot deadlock: the oldest ticket is always held by
//! a worker that is running, and that worker waits for nothing but input and output.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lock;

pub struct Order<T, F> {
    /// How many tickets may be out at once.
    window: usize,
    state: Mutex<State<T>>,
    moved: Condvar,
    /// Only the holder of the oldest ticket takes this, so others hand in results while it writes.
    deliver: Mutex<F>,
}

struct State<T> {
    issued: usize,
    oldest: usize,
    waiting: BTreeMap<usize, T>,
    stopped: bool,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Order<T, F> {
    pub fn new(window: usize, deliver: F) -> Self {
        let state = State { issued: 0, oldest: 0, waiting: BTreeMap::new(), stopped: false };
        Order {
            window,
            state: Mutex::new(state),
            moved: Condvar::new(),
            deliver: Mutex::new(deliver),
        }
    }

    /// The place in the order of the next piece of work. `None` once delivery has stopped.
    pub fn ticket(&self) -> Option<usize> {
        let mut state = self.wait_until(|state| state.issued - state.oldest < self.window)?;
        state.issued += 1;
        Some(state.issued - 1)
    }

    /// Delivers part of a ticket's result, once all before it are delivered.
    pub fn deliver_early(&self, ticket: usize, result: T) -> ControlFlow<()> {
        if self.wait_until(|state| state.oldest == ticket).is_none() {
            return ControlFlow::Break(());
        }
        self.deliver(result)
    }

    /// Hands in the rest of a ticket's result. A heavy one is not queued: its worker waits with it.
    pub fn finish(&self, mut ticket: usize, result: T, is_heavy: bool) {
        let Some(mut state) = self.wait_until(|state| !is_heavy || state.oldest == ticket) else {
            return;
        };
        state.waiting.insert(ticket, result);
        while state.oldest == ticket
            && let Some(result) = state.waiting.remove(&ticket)
        {
            drop(state);
            if self.deliver(result).is_break() {
                return;
            }
            state = lock(&self.state);
            ticket += 1;
            state.oldest = ticket;
            self.moved.notify_all();
        }
    }

    /// While this lives, a panic wakes the other workers, which would else wait for ever. Release
    /// builds abort instead.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<S: Fn()>(S);
        impl<S: Fn()> Drop for Guard<S> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    (self.0)();
                }
            }
        }
        Guard(|| self.stop())
    }

    fn deliver(&self, result: T) -> ControlFlow<()> {
        let flow = lock(&self.deliver)(result);
        if flow.is_break() {
            self.stop();
        }
        flow
    }

    fn stop(&self) {
        lock(&self.state).stopped = true;
        self.moved.notify_all();
    }

    fn wait_until(&self, ready: impl Fn(&State<T>) -> bool) -> Option<MutexGuard<'_, State<T>>> {
        let state =
            self.moved.wait_while(lock(&self.state), |state| !state.stopped && !ready(state));
        Some(state.unwrap_or_else(PoisonError::into_inner)).filter(|state| !state.stopped)
    }
}
