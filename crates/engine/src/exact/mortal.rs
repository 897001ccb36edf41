//! Mortal wounds that spill from model to model, and the Deadly Demise that a death can set off.

use super::{
    chances::{Meter, Work, at_least, entry, possible},
    order::Order,
    strike::wound_model,
    target::Target,
    transition::Row,
};
use crate::sight::{Circumstances, Spotter};

/// One mortal wound. `shrugs` is each line's Feel No Pain.
pub fn mortal_wound(target: &mut Target<'_>, from: usize, order: &Order, shrugs: &[u8], row: &mut Row) {
    let victim = order.victim(target, from);
    let shrug = at_least(shrugs[target.blocks[victim.unwrap_or_else(|| order.last())].line]);
    row.averages.damage += 1.0;
    row.averages.shrugged += shrug;
    match victim {
        Some(block) => wound_model(target, from, block, &[shrug, 1.0 - shrug], 1.0, None, row),
        None => row.push(from, 1.0),
    }
}

/// Each line's Feel No Pain against mortal wounds, in this state.
pub fn shrugs(target: &Target<'_>, state: usize, psychic: bool) -> Vec<u8> {
    let sight = Spotter::new(target.unit, &target.blocks, None).select(target.lost(state));
    Circumstances::shrugs(sight, psychic, target.unit)
}

/// Rolls every outstanding Deadly Demise. An explosion hurts the model's own unit, and can chain.
#[derive(Default)]
pub struct Explosions {
    /// By state; empty until it is known.
    settled: Vec<Vec<(usize, f64)>>,
}

impl Explosions {
    /// Replaces each of the row's states by those in which no roll is outstanding.
    pub fn settle(&mut self, target: &mut Target<'_>, row: &mut Row, meter: &Meter) -> Work<()> {
        if !target.demises.is_empty() {
            row.edges = self.settle_all(target, &row.edges, meter)?;
        }
        Ok(())
    }

    fn settle_all(
        &mut self,
        target: &mut Target<'_>,
        edges: &[(usize, f64)],
        meter: &Meter,
    ) -> Work<Vec<(usize, f64)>> {
        let mut ends = Vec::new();
        for &(state, chance) in edges {
            self.settled.resize(self.settled.len().max(state + 1), Vec::new());
            if self.settled[state].is_empty() {
                let rolled = roll_one(target, state, meter)?;
                let settled = if rolled.is_empty() {
                    vec![(state, 1.0)]
                } else {
                    self.settle_all(target, &rolled, meter)?
                };
                self.settled[state] = settled;
            }
            for &(end, share) in &self.settled[state] {
                meter.spend(ends.len())?;
                *entry(&mut ends, end, || 0.0) += chance * share;
            }
        }
        Ok(ends)
    }
}

/// Empty when no roll is outstanding.
fn roll_one(target: &mut Target<'_>, state: usize, meter: &Meter) -> Work<Vec<(usize, f64)>> {
    let Some(kind) = (0..target.demises.len()).find(|&kind| target.get(state)[target.unrolled(kind)] > 0)
    else {
        return Ok(Vec::new());
    };
    let (demise, unrolled, exploded) = (target.demises[kind], target.unrolled(kind), target.exploded(kind));
    let quiet = target.changed(state, |cells| cells[unrolled] -= 1);
    let mut ends = Row::default();
    ends.push(quiet, 1.0 - at_least(demise.on));

    let (order, shrugs) = (Order::bodyguards_first(target), shrugs(target, state, false));
    let mut now = vec![(target.changed(quiet, |cells| cells[exploded] += 1), at_least(demise.on))];
    let mut dealt = 0;
    for (wounds, chance) in possible(&demise.mortal_wounds.chances()) {
        for _ in dealt..wounds {
            let mut next = Vec::new();
            for (state, weight) in now {
                meter.store(target.width())?;
                let mut row = Row::default();
                mortal_wound(target, state, &order, &shrugs, &mut row);
                row.edges.iter().for_each(|&(to, share)| *entry(&mut next, to, || 0.0) += weight * share);
            }
            now = next;
        }
        dealt = wounds;
        now.iter().for_each(|&(state, weight)| ends.push(state, weight * chance));
    }
    Ok(ends.edges)
}
