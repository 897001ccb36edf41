//! One die's effect on the target, as a banded matrix over the states that it can reach.

use plaguetally_kernels as kernels;

use super::{
    chances::{Chances, Meter, Work, add_scaled, possible, total},
    target::Target,
};
use crate::Averages;

/// Chances below this are not carried on; it also keeps slow subnormal numbers out.
const DUST: f64 = 1e-30;

/// Terms this unlikely are skipped; the work limit keeps their total under 1e-12.
const SPECK: f64 = 1e-20;

/// Where one die takes one state.
#[derive(Default)]
pub struct Row {
    pub edges: Vec<(usize, f64)>,
    pub averages: Averages,
}

impl Row {
    pub fn push(&mut self, to: usize, chance: f64) {
        match self.edges.last_mut() {
            Some((last, sum)) if *last == to => *sum += chance,
            _ if chance > 0.0 => self.edges.push((to, chance)),
            _ => {}
        }
    }
}

/// The states to start from, and the most dice that will be applied.
pub type Reach<'r> = (&'r [f64], usize);

/// Fills in the row of a state, for one of several kinds of die.
pub type RowMaker<'m, 'b> = dyn FnMut(&mut Target<'b>, usize, usize, &mut Row) -> Work<()> + 'm;

#[derive(Default)]
pub struct Transition {
    /// Each state, and the end of its edges.
    rows: Vec<(usize, usize)>,
    edges: Vec<(usize, f64)>,
    states: usize,
    /// What a die does on average in each row; empty unless explaining.
    effects: Vec<Averages>,
    /// What the dice applied so far have done.
    pub averages: Averages,
}

impl Transition {
    /// Builds `kinds` transitions over every state that they can reach together.
    pub fn build<'b>(
        target: &mut Target<'b>,
        (start, dice): Reach<'_>,
        kinds: usize,
        explain: bool,
        meter: &Meter,
        make: &mut RowMaker<'_, 'b>,
    ) -> Work<Vec<Self>> {
        let mut built: Vec<Self> = (0..kinds)
            .map(|_| Self { rows: Vec::with_capacity(32), edges: Vec::with_capacity(96), ..Self::default() })
            .collect();
        let mut queue: Vec<usize> = possible(start).map(|(state, _)| state).collect();
        let mut queued = vec![false; target.len()];
        queue.iter().for_each(|&state| queued[state] = true);
        let (mut row, mut next) = (Row::default(), 0);
        // The queue is in order of depth, and states that only the last die reaches need no row.
        let (mut depth, mut depth_ends) = (1, queue.len());
        while let Some(&state) = queue.get(next) {
            if next == depth_ends {
                (depth, depth_ends) = (depth + 1, queue.len());
            }
            if depth > dice {
                break;
            }
            next += 1;
            for (kind, transition) in built.iter_mut().enumerate() {
                row.edges.clear();
                row.averages = Averages::default();
                make(target, state, kind, &mut row)?;
                meter.store(row.edges.len() * target.width())?;
                queued.resize(target.len(), false);
                for &(to, _) in &row.edges {
                    if !std::mem::replace(&mut queued[to], true) {
                        queue.push(to);
                    }
                }
                transition.edges.extend_from_slice(&row.edges);
                transition.rows.push((state, transition.edges.len()));
                transition.effects.extend(explain.then_some(row.averages));
            }
        }
        built.iter_mut().for_each(|transition| transition.states = target.len());
        Ok(built)
    }

    /// Applies one die. `weight` is the chance that this die is rolled at all, for the averages.
    pub fn step(&mut self, before: &[f64], after: &mut Chances, weight: f64, meter: &Meter) -> Work<()> {
        after.clear();
        kernels::pad(after, self.states);
        meter.spend(kernels::follow(&self.rows, &self.edges, before, after, DUST) + self.states)?;
        for (&(state, _), effect) in self.rows.iter().zip(&self.effects) {
            self.averages.add(effect, weight * before.get(state).unwrap_or(&0.0));
        }
        Ok(())
    }

    /// Sums the terms, each after as many dice as its place from the end: Horner's rule.
    pub fn fold<'t>(
        &mut self,
        terms: impl Iterator<Item = (&'t Chances, f64)>,
        meter: &Meter,
    ) -> Work<Chances> {
        let (mut sum, mut spare) = (Vec::new(), Vec::new());
        for (term, weight) in terms {
            if !sum.is_empty() {
                self.step(&sum, &mut spare, 1.0, meter)?;
                std::mem::swap(&mut sum, &mut spare);
            }
            add_scaled(&mut sum, term, weight);
        }
        Ok(sum)
    }

    /// For each row of counts, the target after that many dice.
    pub fn repeat(&mut self, start: &[f64], counts: &[Chances], meter: &Meter) -> Work<Vec<Chances>> {
        meter.store(counts.len() * self.states)?;
        let mut results = vec![Vec::new(); counts.len()];
        let (mut remaining, least) =
            (counts.iter().map(|count| total(count)).sum::<f64>(), SPECK / total(start));
        let needed =
            |count: &Chances| count.iter().rposition(|&chance| chance > least).map_or(0, |last| last + 1);
        let (mut now, mut spare) = (start.to_vec(), Vec::new());
        for dice in 0..counts.iter().map(needed).max().unwrap_or(0) {
            if dice > 0 {
                self.step(&now, &mut spare, remaining, meter)?;
                std::mem::swap(&mut now, &mut spare);
            }
            for (result, count) in results.iter_mut().zip(counts) {
                if let Some(&chance) = count.get(dice).filter(|&&chance| chance > least) {
                    meter.spend(now.len() / 2 + 4)?;
                    add_scaled(result, &now, chance);
                    remaining -= chance;
                }
            }
        }
        Ok(results)
    }
}
