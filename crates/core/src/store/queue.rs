//! The propagators that wait to run, cheapest first.

use std::collections::VecDeque;

/// The low bits of a propagator's state are its cost. Any higher bit keeps it out of the queue.
const COST: u8 = 3;
const QUEUED: u8 = 4;
const RETIRED: u8 = 8;

pub(crate) struct Queue {
    states: Vec<u8>,
    waiting: [VecDeque<u32>; 3],
    retired: Vec<u32>,
}

impl Queue {
    pub fn new(costs: &[u8]) -> Self {
        Self {
            states: costs.to_vec(),
            waiting: Default::default(),
            retired: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, propagator: u32) {
        let state = &mut self.states[propagator as usize];
        if *state < COST {
            self.waiting[usize::from(*state)].push_back(propagator);
            *state |= QUEUED;
        }
    }

    /// The next propagator. It cannot be queued again until it is released.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.waiting.iter_mut().find_map(VecDeque::pop_front)
    }

    #[inline]
    pub fn release(&mut self, propagator: u32) {
        self.states[propagator as usize] &= !QUEUED;
    }

    pub fn clear(&mut self) {
        while let Some(propagator) = self.pop() {
            self.release(propagator);
        }
    }

    #[inline]
    pub fn is_retired(&self, propagator: u32) -> bool {
        self.states[propagator as usize] & RETIRED != 0
    }

    #[inline]
    pub fn retire(&mut self, propagator: u32) {
        if !self.is_retired(propagator) {
            self.states[propagator as usize] |= RETIRED;
            self.retired.push(propagator);
        }
    }

    pub fn retired(&self) -> usize {
        self.retired.len()
    }

    /// Brings back all but the first `keep` retired propagators.
    #[inline]
    pub fn revive(&mut self, keep: usize) {
        for propagator in self.retired.drain(keep..) {
            self.states[propagator as usize] &= !RETIRED;
        }
    }
}
