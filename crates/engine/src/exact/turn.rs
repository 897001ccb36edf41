//! One attacker's whole turn: mortal wounds, attacks, more mortal wounds, then what it suffers.

use super::{
    Run,
    activation::Activation,
    backlash::{Backlash, Debt},
    chances::{Chances, Work, add_at, add_scaled, certain, possible, split, total},
    mortal::mortal_wound,
    order::Order,
    strike::Watch,
    tally::Tally,
    target::{ALLOCATED, FLAGS, LOSSES, RECOIL, flag},
};
use crate::{
    Attacker, End, MortalWounds, Origin,
    profile::reactions,
    sight::{Circumstances, Sight, Spotter},
    totals::Totals,
};

pub struct Turn<'t, 'b, 'm> {
    run: &'t mut Run<'b, 'm>,
    index: usize,
    attacker: &'b Attacker<'b>,
    spotter: &'t Spotter<'t>,
    backlash: Backlash<'b>,
    after: Chances,
    harm: Chances,
}

impl<'t, 'b, 'm> Turn<'t, 'b, 'm> {
    /// Returns the target afterwards, and the wounds that the attacker loses.
    pub fn take(run: &mut Run<'b, 'm>, index: usize, before: &[f64]) -> Work<(Chances, Chances)> {
        let (battle, blocks) = (run.battle, run.target.blocks.clone());
        let attacker = &battle.attackers[index];
        let spotter = &Spotter::new(&battle.defender, &blocks, Some(attacker));
        let backlash = Backlash::new(battle, attacker);
        let mut turn = Turn { run, index, attacker, spotter, backlash, after: Vec::new(), harm: Vec::new() };

        // Once the target is all but certainly dead, later attackers have nothing to work out.
        let is_kept = |chance: f64| index == 0 || chance > 1e-22;
        let before = turn.mortal_wounds(
            before.iter().map(|&chance| if is_kept(chance) { chance } else { 0.0 }).collect(),
            false,
        )?;
        for (selection, part) in turn.by_sight(&before, |_| true) {
            let Some(selection) = selection else {
                turn.finish(&part, None, &Totals::default(), Sight::default())?;
                continue;
            };
            let reactions = reactions(battle, attacker, selection);
            let activation =
                Activation { index, attacker, spotter, selection, watch: Watch::new(&reactions) };
            let (part, hazards) = activation.attack(turn.run, part)?;
            let part = turn.run.explode(part)?;
            let part = turn.mortal_wounds(part, true)?;
            if let Some(ledger) = turn.run.ledger.as_mut().filter(|_| hazards > 0) {
                ledger.step(index, Origin::Hazardous).averages.attacks += f64::from(hazards) * total(&part);
            }
            turn.finish(&part, Some(hazards), &reactions, selection)?;
        }
        Ok((turn.after, turn.backlash.wounds_lost(&turn.harm)))
    }

    /// Groups states by how they look; `None` for a destroyed target, or one that is not `wanted`.
    fn by_sight(&self, chances: &[f64], wanted: impl Fn(&[u16]) -> bool) -> Vec<(Option<Sight>, Chances)> {
        let target = &self.run.target;
        split(chances, |state| {
            let (cells, lost) = (target.get(state), target.lost(state));
            (wanted(cells) && !self.spotter.is_destroyed(lost))
                .then(|| self.spotter.select_marked(lost, cells[FLAGS] >> flag::MARKS_FROM))
        })
    }

    fn mortal_wounds(&mut self, mut chances: Chances, after_attacks: bool) -> Work<Chances> {
        for roll in self.attacker.mortal_wounds.iter().filter(|roll| roll.after_attacks == after_attacks) {
            let by_recoil = self.tally(roll)?;
            let mut after = Vec::new();
            for (sight, part) in
                self.by_sight(&chances, |cells| !roll.needs_hit || cells[FLAGS] & flag::HIT != 0)
            {
                let is_met =
                    |&sight: &Sight| Circumstances { sight, ..Default::default() }.meet_all(&roll.conditions);
                let Some(sight) = sight.filter(is_met) else {
                    add_scaled(&mut after, &part, 1.0);
                    continue;
                };
                let run = &mut *self.run;
                let order = Order::bodyguards_first(&run.target);
                let shrugs = Circumstances::shrugs(sight, roll.psychic, run.target.unit);
                let mut die = run
                    .transitions(
                        (&part, by_recoil.iter().map(Vec::len).max().unwrap_or(0)),
                        1,
                        &mut |target, state, _, row| {
                            mortal_wound(target, state, &order, &shrugs, row);
                            Ok(())
                        },
                    )?
                    .pop()
                    .unwrap_or_default();
                for (recoil, dealt) in die.repeat(&part, &by_recoil, run.meter)?.iter().enumerate() {
                    add_scaled(
                        &mut after,
                        &run.target.map(dealt, &|cells| cells[RECOIL] += recoil as u16),
                        1.0,
                    );
                }
                if let Some(ledger) = &mut run.ledger {
                    ledger.step(self.index, Origin::Rule(roll.source)).averages.add(&die.averages, 1.0);
                }
            }
            chances = self.run.explode(after)?;
        }
        Ok(chances)
    }

    /// For each amount of recoil, the mortal wounds dealt.
    fn tally(&self, roll: &MortalWounds<'_>) -> Work<Vec<Chances>> {
        let mut terms = Vec::new();
        for (face, dice) in roll.faces.iter().enumerate() {
            let recoil = if face == 0 { roll.recoil.chances() } else { vec![1.0] };
            for (dealt, chance) in possible(&dice.chances()) {
                terms.extend(possible(&recoil).map(|(own, share)| (dealt, own, chance * share / 6.0)));
            }
        }
        let rows = Tally::of(&terms).repeated(&certain(roll.dice.into()), self.run.meter)?.rows;
        let most = usize::from(roll.most);
        let mut capped = vec![Vec::new(); rows.len().min(most + 1)];
        for (recoil, row) in rows.iter().enumerate() {
            possible(row)
                .for_each(|(dealt, chance)| add_at(&mut capped[recoil.min(most)], dealt.min(most), chance));
        }
        Ok(capped)
    }

    /// Settles the attacker's debts, and clears the counters that were its own.
    fn finish(
        &mut self,
        chances: &[f64],
        hazards: Option<u16>,
        reactions: &Totals,
        sight: Sight,
    ) -> Work<()> {
        let run = &mut *self.run;
        let next = run.battle.attackers.get(self.index + 1);
        for (debt, part) in
            split(chances, |state| Debt::new(&run.target, state, self.attacker, hazards, reactions))
        {
            let harm = self.backlash.pay(&debt, sight, run.meter)?;
            add_scaled(&mut self.harm, &harm, total(&part));
            if run.detail.ends && next.is_none() {
                run.meter.store((part.len() + harm.len()) * 8)?;
                let (defender, attacker) = (run.target.standings(&part), self.backlash.unit.standings(&harm));
                run.ends.push(End { defender, attacker });
            }
        }
        let Some(next) = next else {
            add_scaled(&mut self.after, chances, 1.0);
            return Ok(());
        };
        let target = &mut run.target;
        let mut cleared = vec![ALLOCATED, LOSSES, RECOIL];
        cleared.extend((0..target.demises.len()).map(|kind| target.exploded(kind)));
        if target.marks && next.phase != self.attacker.phase {
            cleared.extend((0..target.blocks.len()).map(|block| target.mark(block)));
        }
        let lasting = u16::MAX << flag::MARKS_FROM
            | if next.phase == self.attacker.phase { flag::SAVE_REROLLED } else { 0 };
        let marks = self.attacker.marks << flag::MARKS_FROM;
        let chances = target.map(chances, &|cells| {
            cleared.iter().for_each(|&counter| cells[counter] = 0);
            cells[FLAGS] = cells[FLAGS] & lasting | if cells[FLAGS] & flag::HIT != 0 { marks } else { 0 };
        });
        add_scaled(&mut self.after, &chances, 1.0);
        Ok(())
    }
}

/// Wounds lost that no step accounts for were taken by the unit's own explosions.
pub fn explain_explosions(run: &mut Run<'_, '_>, wounds_lost: f64) {
    let Some(ledger) = run.ledger.as_mut().filter(|_| !run.target.demises.is_empty()) else { return };
    let lost = wounds_lost - ledger.steps.iter().map(|step| step.averages.lost).sum::<f64>();
    if lost > 1e-9 {
        let averages =
            &mut ledger.step(run.battle.attackers.len().saturating_sub(1), Origin::DeadlyDemise).averages;
        (averages.damage, averages.lost) = (lost, lost);
    }
}
