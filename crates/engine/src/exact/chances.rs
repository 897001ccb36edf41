//! Dense vectors of chances, and the meter that bounds the work done on them.

use std::cell::Cell;

pub use kernels::total;
use plaguetally_kernels as kernels;

/// Entry `k` is the chance of `k`: a count, or the id of a target state. Missing entries are zero.
pub type Chances = Vec<f64>;

/// The calculation would take too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooMuchWork;

pub type Work<T> = Result<T, TooMuchWork>;

/// The arithmetic steps that may still be taken.
pub struct Meter(Cell<usize>);

impl Meter {
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub fn spend(&self, steps: usize) -> Work<()> {
        self.0.set(self.0.get().checked_sub(steps).ok_or(TooMuchWork)?);
        Ok(())
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    /// Memory is charged heavily, so that the work limit bounds it too.
    pub fn store(&self, numbers: usize) -> Work<()> {
        self.spend(if numbers > crate::limits::STORED { usize::MAX } else { 16 * numbers })
    }
}

pub fn add_scaled(sum: &mut Chances, part: &[f64], weight: f64) {
    if weight != 0.0 {
        kernels::pad(sum, part.len());
        kernels::add_scaled(sum, part, weight);
    }
}

pub fn merge(sum: &mut Chances, part: Chances) {
    if sum.is_empty() { *sum = part } else { add_scaled(sum, &part, 1.0) }
}

pub fn add_at(chances: &mut Chances, index: usize, chance: f64) {
    kernels::pad(chances, index + 1);
    chances[index] += chance;
}

pub fn possible(chances: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    chances.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0)
}

pub fn mean(chances: &[f64]) -> f64 {
    chances.iter().enumerate().map(|(count, chance)| count as f64 * chance).sum()
}

/// Drops the highest counts while their chances total less than `negligible`.
pub fn trim(chances: &mut Chances, mut negligible: f64) {
    while let Some(last) = chances.last().map(|chance| chance.abs()).filter(|&last| last <= negligible) {
        negligible -= last;
        chances.pop();
    }
}

/// The distribution of the sum of two independent counts.
pub fn convolve(long: &[f64], short: &[f64]) -> Chances {
    let mut sum = vec![0.0; (long.len() + short.len()).saturating_sub(1)];
    kernels::add_convolved(&mut sum, long, short);
    sum
}

/// Turns Binomial(n, `chance`) into Binomial(n + 1, `chance`).
pub fn one_more_die(binomial: &mut Chances, chance: f64) {
    binomial.push(0.0);
    for count in (1..binomial.len()).rev() {
        binomial[count] = binomial[count] * (1.0 - chance) + binomial[count - 1] * chance;
    }
    binomial[0] *= 1.0 - chance;
}

/// How many of a random number of dice succeed.
pub fn successes(dice: &[f64], chance: f64) -> Chances {
    let (mut sum, mut binomial) = (Vec::new(), vec![1.0]);
    for &weight in dice {
        add_scaled(&mut sum, &binomial, weight);
        one_more_die(&mut binomial, chance);
    }
    sum
}

pub fn certain(count: usize) -> Chances {
    let mut chances = vec![0.0; count + 1];
    chances[count] = 1.0;
    chances
}

/// The chance that a D6 shows `need` or more.
pub fn at_least(need: u8) -> f64 {
    f64::from(7 - need.min(7)) / 6.0
}

/// Groups the states of a distribution by `key`.
pub fn split<K: PartialEq>(chances: &[f64], mut key: impl FnMut(usize) -> K) -> Vec<(K, Chances)> {
    let mut parts: Vec<(K, Chances)> = Vec::new();
    for (state, chance) in possible(chances) {
        entry(&mut parts, key(state), || vec![0.0; chances.len()])[state] = chance;
    }
    parts
}

/// A map for the handful of keys that a calculation meets.
pub fn entry<K: PartialEq, V>(entries: &mut Vec<(K, V)>, key: K, new: impl FnOnce() -> V) -> &mut V {
    let at = entries.iter().rposition(|(other, _)| *other == key).unwrap_or_else(|| {
        entries.push((key, new()));
        entries.len() - 1
    });
    &mut entries[at].1
}

/// The part of `chances` that lies on the states of `part`.
pub fn within(chances: &[f64], part: &[f64]) -> Chances {
    chances.iter().zip(part).map(|(&chance, &part)| if part > 0.0 { chance } else { 0.0 }).collect()
}

pub fn sum_all<'c>(vectors: impl IntoIterator<Item = &'c Chances>) -> Chances {
    let mut sum = Vec::new();
    for vector in vectors {
        add_scaled(&mut sum, vector, 1.0);
    }
    sum
}
