//! Harm to the attacker: its own bad rolls, Hazardous tests, and the target's reprisals and explosions.

use super::{
    chances::{Chances, Meter, Work, add_at, add_scaled, at_least, certain, convolve, possible, successes},
    mortal::{mortal_wound, shrugs},
    order::Order,
    strike::{after_feel_no_pain, wound_model},
    target::{ALLOCATED, LOSSES, RECOIL, Target},
    transition::{RowMaker, Transition},
};
use crate::{
    Attacker, Battle, Dice, Edition, Standing, Unit, profile::is_hazardous, sight::Sight, totals::Totals,
};

/// What an attacker owes once it has finished.
#[derive(Clone, Default, PartialEq)]
pub struct Debt {
    recoil: u16,
    hazards: u16,
    sacrifice: Dice,
    /// Dice, and the roll that each needs.
    reprisals: [(u16, u8); 2],
    explosions: Vec<(u16, Dice)>,
}

impl Debt {
    /// `hazards` is `None` for a unit that did not attack.
    pub fn new(
        target: &Target<'_>,
        state: usize,
        attacker: &Attacker<'_>,
        hazards: Option<u16>,
        reactions: &Totals,
    ) -> Self {
        let cells = target.get(state);
        let reprisals = [(ALLOCATED, reactions.per_allocation), (LOSSES, reactions.per_loss)]
            .map(|(counter, reprisal)| reprisal.map_or((0, 0), |reprisal| (cells[counter], reprisal.on)));
        let explosions = (target.demises.iter().enumerate().filter(|_| attacker.close))
            .map(|(kind, demise)| (cells[target.exploded(kind)], demise.mortal_wounds));
        let sacrifice = hazards.map(|_| attacker.sacrifice).unwrap_or_default();
        Self {
            recoil: cells[RECOIL],
            hazards: hazards.unwrap_or(0),
            sacrifice,
            reprisals,
            explosions: explosions.collect(),
        }
    }
}

pub struct Backlash<'b> {
    battle: &'b Battle<'b>,
    attacker: &'b Attacker<'b>,
    pub unit: Target<'b>,
}

impl<'b> Backlash<'b> {
    pub fn new(battle: &'b Battle<'b>, attacker: &'b Attacker<'b>) -> Self {
        Self { battle, attacker, unit: Target::new(&attacker.unit, false, false) }
    }

    /// The attacker's states after paying. `sight` is how it saw its target.
    pub fn pay(&mut self, debt: &Debt, sight: Sight, meter: &Meter) -> Work<Chances> {
        let mut explosions = vec![1.0];
        for &(count, dice) in &debt.explosions {
            (0..count).for_each(|_| explosions = convolve(&explosions, &dice.chances()));
        }
        let (mut early, mut late) = (certain(debt.recoil.into()), vec![1.0]);
        for (dice, on) in debt.reprisals.into_iter().filter(|&(dice, _)| dice > 0) {
            late = convolve(&late, &successes(&certain(dice.into()), at_least(on)));
        }
        meter.spend(usize::from(debt.hazards).pow(2))?;
        let failures =
            successes(&certain(debt.hazards.into()), 1.0 - at_least(self.battle.edition.hazard_pass()));
        let start = self.sacrifice(debt.sacrifice, meter)?;
        match self.battle.edition {
            Edition::Tenth => {
                let chances = mortal_wounds(&mut self.unit, start, convolve(&early, &explosions), meter)?;
                let chances = self.overloads(chances, failures, sight, meter)?;
                mortal_wounds(&mut self.unit, chances, late, meter)
            }
            Edition::Eleventh => {
                let each = if self.attacker.unit.is_monster_or_vehicle() { 3 } else { 1 };
                let mut hazards = Vec::new();
                possible(&failures).for_each(|(count, chance)| add_at(&mut hazards, count * each, chance));
                for more in [hazards, late, explosions] {
                    early = convolve(&early, &more);
                }
                mortal_wounds(&mut self.unit, start, early, meter)
            }
        }
    }

    pub fn wounds_lost(&self, chances: &[f64]) -> Chances {
        let mut lost = Vec::new();
        possible(chances).for_each(|(state, chance)| add_at(&mut lost, self.unit.wounds_lost(state), chance));
        lost
    }

    fn sacrifice(&mut self, models: Dice, meter: &Meter) -> Work<Chances> {
        if models == Dice::default() {
            return Ok(vec![1.0]);
        }
        let order = Order::bodyguards_first(&self.unit);
        repeat(&mut self.unit, &[1.0], models.chances(), meter, &mut |unit, state, _, row| {
            let bodyguard = order.victim(unit, state).filter(|&block| !unit.blocks[block].character);
            row.push(bodyguard.map_or(state, |block| unit.wounded(state, block, u16::MAX, None)), 1.0);
            Ok(())
        })
    }

    /// 10th-edition Hazardous: three mortal wounds on one bearer for each failure.
    fn overloads(
        &mut self,
        chances: Chances,
        failures: Chances,
        sight: Sight,
        meter: &Meter,
    ) -> Work<Chances> {
        if failures.len() == 1 {
            return Ok(chances);
        }
        let mut is_bearer = vec![false; self.attacker.unit.lines.len()];
        for weapon in &self.attacker.weapons {
            is_bearer[weapon.line] |= is_hazardous(self.battle, weapon, sight);
        }
        let shrugs = shrugs(&self.unit, 0, false);
        repeat(&mut self.unit, &chances, failures, meter, &mut |unit, state, _, row| {
            match Order::bearers(unit, state, &is_bearer).victim(unit, state) {
                Some(block) => {
                    let loss = after_feel_no_pain(certain(3), shrugs[unit.blocks[block].line]);
                    wound_model(unit, state, block, &loss, 1.0, None, row);
                }
                None => row.push(state, 1.0),
            }
            Ok(())
        })
    }
}

/// What spilling mortal wounds leave of a unit that has lost these wounds from each line. No model explodes.
pub fn suffer(
    unit: &Unit<'_>,
    lost: &[u16],
    count: &[f64],
    psychic: bool,
    meter: &Meter,
) -> Work<Vec<Standing>> {
    let mut target = Target::new(unit, false, false);
    let start = target.with_losses(lost);
    let shrugs = shrugs(&target, start, psychic);
    let after = spill(&mut target, &shrugs, &certain(start), count.to_vec(), meter)?;
    Ok(target.standings(&after))
}

fn mortal_wounds(unit: &mut Target<'_>, chances: Chances, count: Chances, meter: &Meter) -> Work<Chances> {
    if count.len() == 1 { Ok(chances) } else { spill(unit, &shrugs(unit, 0, false), &chances, count, meter) }
}

fn spill(
    unit: &mut Target<'_>,
    shrugs: &[u8],
    chances: &[f64],
    count: Chances,
    meter: &Meter,
) -> Work<Chances> {
    let order = Order::bodyguards_first(unit);
    repeat(unit, chances, count, meter, &mut |unit, state, _, row| {
        mortal_wound(unit, state, &order, shrugs, row);
        Ok(())
    })
}

fn repeat<'b>(
    unit: &mut Target<'b>,
    start: &[f64],
    count: Chances,
    meter: &Meter,
    make: &mut RowMaker<'_, 'b>,
) -> Work<Chances> {
    let mut after = Vec::new();
    for mut die in Transition::build(unit, (start, count.len() - 1), 1, false, meter, make)? {
        for chances in die.repeat(start, std::slice::from_ref(&count), meter)? {
            add_scaled(&mut after, &chances, 1.0);
        }
    }
    Ok(after)
}
