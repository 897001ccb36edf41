//! How many attack dice a pool has.

use super::chances::{Chances, Meter, Work, add_at, add_scaled, convolve, possible};
use crate::{Reroll, profile::AttackCount};

pub struct Attacks {
    /// Without the single re-roll.
    pub plain: Chances,
    /// While that is in hand: the rolls that keep it, and those that spend it on the first low one.
    pub with_reroll: Option<[Chances; 2]>,
}

impl Attacks {
    pub fn none() -> Self {
        Self { plain: vec![1.0], with_reroll: None }
    }

    /// Adds `copies` weapons, each rolled separately.
    pub fn add(&mut self, count: AttackCount, copies: u16, meter: &Meter) -> Work<()> {
        let rolls = count.dice.chances_with(count.reroll);
        let one = totals(count, &rolls);
        if count.reroll_one {
            let [kept, spent] = self.with_reroll.get_or_insert_with(|| [self.plain.clone(), Vec::new()]);
            let is_low = |rolled| count.dice.rerolls(rolled, Reroll::Failed);
            let low: f64 =
                possible(&rolls).filter(|&(rolled, _)| is_low(rolled)).map(|(_, chance)| chance).sum();
            let high: Chances = (0..rolls.len()).map(|at| if is_low(at) { 0.0 } else { rolls[at] }).collect();
            let high = totals(count, &high);
            for _ in 0..copies {
                meter.spend(2 * kept.len() * one.len())?;
                add_scaled(spent, kept, low);
                (*spent, *kept) = (convolve(spent, &one), convolve(kept, &high));
            }
        } else {
            for chances in self.with_reroll.iter_mut().flatten() {
                add_copies(chances, &one, copies, meter)?;
            }
        }
        add_copies(&mut self.plain, &one, copies, meter)
    }
}

/// One weapon's attacks, from the rolls of its own dice.
fn totals(count: AttackCount, rolls: &[f64]) -> Chances {
    let mut totals = Vec::new();
    for (rapid_fire, share) in possible(&count.rapid_fire.chances()) {
        possible(rolls).for_each(|(rolled, chance)| {
            add_at(&mut totals, count.total(rolled, rapid_fire), chance * share)
        });
    }
    totals
}

fn add_copies(pool: &mut Chances, one: &[f64], copies: u16, meter: &Meter) -> Work<()> {
    let least = one.iter().take_while(|&&chance| chance == 0.0).count();
    if least + 1 < one.len() {
        for _ in 0..copies {
            meter.spend(pool.len() * (one.len() - least))?;
            *pool = convolve(pool, &one[least..]);
        }
    }
    pool.splice(0..0, std::iter::repeat_n(0.0, least * usize::from(copies)));
    Ok(())
}
