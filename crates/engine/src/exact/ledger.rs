//! Collects the step-by-step explanation.

use crate::{
    Averages, Battle, Origin, Step, WeaponId,
    profile::{Aimed, CriticalWound, NEVER},
};

pub struct Ledger<'b> {
    battle: &'b Battle<'b>,
    pub steps: Vec<Step<'b>>,
}

impl<'b> Ledger<'b> {
    pub fn new(battle: &'b Battle<'b>) -> Self {
        Self { battle, steps: Vec::new() }
    }

    pub fn step(&mut self, attacker: usize, origin: Origin<'b>) -> &mut Step<'b> {
        let known = self.steps.iter().position(|step| step.attacker == attacker && step.origin == origin);
        let at = known.unwrap_or_else(|| {
            self.steps.push(Step { attacker, origin, ..Step::default() });
            self.steps.len() - 1
        });
        &mut self.steps[at]
    }

    pub fn pool(
        &mut self,
        index: usize,
        members: Vec<WeaponId>,
        aimed: &[Option<Aimed>],
        averages: &Averages,
    ) {
        let battle = self.battle;
        let attacker = &battle.attackers[index];
        let step = self.step(index, Origin::Weapons(members.clone()));
        step.averages.add(averages, 1.0);
        for (weapon, aimed) in
            members.into_iter().filter_map(|weapon| Some((weapon, aimed[weapon].as_ref()?)))
        {
            let profile = &aimed.profile;
            (step.strength, step.ap) = (profile.strength, profile.ap);
            note(&mut step.hit_on, profile.hit.map(|hit| hit.need));
            note(&mut step.wound_on, [profile.wound.need]);
            note(&mut step.toughness, [profile.toughness]);
            note(&mut step.sources, aimed.sources(battle, attacker, &attacker.weapons[weapon]));
            for guard in &profile.guards {
                note(&mut step.save_on, [guard.ordinary.save]);
                let apart = (profile.critical != CriticalWound::Ordinary).then_some(guard.critical);
                for defence in apart.into_iter().chain([guard.ordinary]) {
                    note(&mut step.feel_no_pain_on, Some(defence.feel_no_pain).filter(|&roll| roll != NEVER));
                    let damage = |rolled| battle.edition.damage(rolled, defence.damage);
                    let (least, most) = (damage(profile.damage.least()), damage(profile.damage.most()));
                    step.damage =
                        Some(step.damage.map_or((least, most), |(a, b)| (a.min(least), b.max(most))));
                }
            }
        }
    }
}

fn note<T: PartialEq>(list: &mut Vec<T>, values: impl IntoIterator<Item = T>) {
    for value in values {
        if !list.contains(&value) {
            list.push(value);
        }
    }
}
