//! The propagators that wait to run, cheapest first.

/// The low bits of a propagator's state are its cost. Any higher bit keeps it out of the queue.
const COST: u8 = 3;
const QUEUED: u8 = 4;
const RETIRED: u8 = 8;

/// One ring for each cost.
pub(crate) struct Queue {
    states: Vec<u8>,
    /// Slot `i` of each ring. They have room to spare, so a write past the tail does no harm.
    slots: Vec<[u32; 4]>,
    heads: [usize; 4],
    tails: [usize; 4],
    retired: Vec<u32>,
}

impl Queue {
    pub fn new(costs: &[u8]) -> Self {
        let slots = vec![[0; 4]; (costs.len() + 1).next_power_of_two()];
        Self {
            states: costs.to_vec(),
            slots,
            heads: [0; 4],
            tails: [0; 4],
            retired: Vec::new(),
        }
    }

    /// Whether a propagator is already queued cannot be predicted, so this takes no branch.
    #[inline]
    pub fn push_all(&mut self, propagators: &[u32]) {
        let (states, slots) = (&mut self.states[..], &mut self.slots[..]);
        for &propagator in propagators {
            let state = &mut states[propagator as usize];
            let (ring, is_idle) = (usize::from(*state & COST), *state < COST);
            slots[self.tails[ring] & (slots.len() - 1)][ring] = propagator;
            self.tails[ring] += usize::from(is_idle);
            *state |= QUEUED * u8::from(is_idle);
        }
    }

    #[inline]
    pub fn push(&mut self, propagator: u32) {
        self.push_all(&[propagator]);
    }

    /// Keeps a propagator out of the queue until it is released, unless it is in it.
    #[inline]
    pub fn hold(&mut self, propagator: u32) -> bool {
        let state = &mut self.states[propagator as usize];
        std::mem::replace(state, *state | QUEUED) & QUEUED == 0
    }

    /// The next propagator. It cannot be queued again until it is released.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let ring = (0..3).find(|&ring| self.heads[ring] != self.tails[ring])?;
        let propagator = self.slots[self.heads[ring] & (self.slots.len() - 1)][ring];
        self.heads[ring] += 1;
        // Starting again keeps the slots in use few, and in the cache.
        let is_busy = usize::from(self.heads[ring] != self.tails[ring]);
        self.heads[ring] *= is_busy;
        self.tails[ring] *= is_busy;
        Some(propagator)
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
