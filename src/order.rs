//! Lets workers take turns in input order, puts their results back in that order, and bounds how many may wait.
//!
//! Workers block here, also inside rayon's pool. That cannot deadlock: the oldest ticket is always held by
//! a worker that is running, and that worker waits for nothing but input and output.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub struct Sequencer<T, F> {
    /// How many tickets may be out at once.
    window: usize,
    state: Mutex<State<T>>,
    moved: Condvar,
    /// Only the holder of the oldest ticket takes this, so others hand in results while it writes.
    deliver: Mutex<F>,
}

struct State<T> {
    oldest: usize,
    /// The ticket whose turn it is.
    turn: usize,
    /// For each ticket that is out, from the oldest, its result once that is handed in.
    waiting: VecDeque<Option<T>>,
    stopped: bool,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Sequencer<T, F> {
    pub fn new(window: usize, deliver: F) -> Self {
        let state = State { oldest: 0, turn: 0, waiting: VecDeque::new(), stopped: false };
        Sequencer {
            window,
            state: Mutex::new(state),
            moved: Condvar::new(),
            deliver: Mutex::new(deliver),
        }
    }

    /// The place in the order of the next piece of work. `None` once delivery has stopped.
    pub fn ticket(&self) -> Option<usize> {
        let mut state = self.wait_until(|state| state.waiting.len() < self.window)?;
        state.waiting.push_back(None);
        Some(state.oldest + state.waiting.len() - 1)
    }

    /// Runs `step` once every earlier ticket has had its last turn. `None` once delivery has stopped.
    pub fn in_turn<R>(&self, ticket: usize, is_last: bool, step: impl FnOnce() -> R) -> Option<R> {
        drop(self.wait_until(|state| state.turn == ticket)?);
        let result = step();
        if is_last {
            lock(&self.state).turn += 1;
            self.moved.notify_all();
        }
        Some(result)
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
        let place = ticket - state.oldest;
        state.waiting[place] = Some(result);
        while state.oldest == ticket
            && let Some(result) = state.waiting.front_mut().and_then(Option::take)
        {
            drop(state);
            if self.deliver(result).is_break() {
                return;
            }
            state = lock(&self.state);
            ticket += 1;
            state.oldest = ticket;
            state.waiting.pop_front();
            self.moved.notify_all();
        }
    }

    pub fn has_stopped(&self) -> bool {
        lock(&self.state).stopped
    }

    /// While this lives, a panic wakes the other workers, which would else wait for ever.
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

/// A panic ends the run in any case, so a poisoned lock needs no handling of its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An order with a window of `window`, which notes what it delivers and stops at `last`.
    fn noting(
        delivered: &Mutex<Vec<u32>>,
        window: usize,
        last: u32,
    ) -> Sequencer<u32, impl FnMut(u32) -> ControlFlow<()>> {
        Sequencer::new(window, move |result| {
            lock(delivered).push(result);
            if result == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    #[test]
    fn results_wait_for_every_earlier_one() {
        let delivered = Mutex::default();
        let order = noting(&delivered, 4, u32::MAX);
        let tickets = [(); 4].map(|()| order.ticket().unwrap());
        for (place, due) in [(2, &[][..]), (1, &[]), (0, &[0, 1, 2]), (3, &[0, 1, 2, 3])] {
            order.finish(tickets[place], place as u32, false);
            assert_eq!(*lock(&delivered), due);
        }
    }

    #[test]
    fn nothing_is_delivered_or_issued_after_a_break() {
        let delivered = Mutex::default();
        let order = noting(&delivered, 4, 0);
        let [first, second] = [(); 2].map(|()| order.ticket().unwrap());
        order.finish(second, 1, false);
        order.finish(first, 0, false);
        assert_eq!((order.ticket(), &lock(&delivered)[..]), (None, &[0][..]));
    }

    #[test]
    fn racing_workers_deliver_in_order_and_keep_within_the_window() {
        let delivered = Mutex::default();
        let turns = Mutex::new(Vec::new());
        let order = noting(&delivered, 3, 3999);
        std::thread::scope(|scope| {
            for seed in 0..6 {
                let (order, delivered, turns) = (&order, &delivered, &turns);
                scope.spawn(move || {
                    let mut rng = fastrand::Rng::with_seed(seed);
                    while let Some(ticket) = order.ticket() {
                        assert!(ticket < lock(delivered).len() / 2 + 3);
                        (0..rng.u8(..4)).for_each(|_| std::thread::yield_now());
                        order.in_turn(ticket, true, || lock(turns).push(ticket));
                        let _ = order.deliver_early(ticket, 2 * ticket as u32);
                        order.finish(ticket, 2 * ticket as u32 + 1, rng.bool());
                    }
                });
            }
        });
        assert_eq!(*lock(&delivered), (0..4000).collect::<Vec<_>>());
        assert_eq!(lock(&turns)[..2000], (0..2000).collect::<Vec<_>>());
    }
}
