//! The players' choices of which dice to re-roll.

use plaguetally_engine::{Effect, Modifier};

use plaguetally_format::{Amount, Edition, HeldFor, Path, Problem, Rule, Unit, Weapon, rule::Special};

use super::{Lowering, always, conditions::Facts, held::Rules};

impl<'s> Lowering<'s> {
    /// What both players' choices add to one of the attacker's weapons.
    pub(super) fn choices(&self, facts: &Facts<'s>, own: &Rules<'s>, weapon: &Weapon) -> Vec<Modifier<'s>> {
        let (edition, choices) = (self.scenario.edition, &facts.attacker.choices);
        let is_listed = |names: &[String]| weapon.name.as_ref().is_some_and(|name| names.contains(name));
        let held_for = |unit: &Unit| {
            let hold = &unit.choices.command_reroll;
            (hold.weapon.is_none() || hold.weapon == weapon.name).then_some(hold.roll)
        };
        let rerolls = |rule: &&Rule| rule.has(Special::CommandReroll);
        // 11th edition re-rolls only one die of a sum, which is not modelled.
        let is_whole = |amount: Amount| edition == Edition::Tenth || amount.0.is_one_die();
        let attack = match held_for(facts.attacker) {
            Some(HeldFor::Attacks) if is_whole(weapon.attacks) => Some(Effect::RerollOneAttacks),
            Some(HeldFor::Hit) => Some(Effect::RerollOneHit),
            Some(HeldFor::Wound) => Some(Effect::RerollOneWound),
            Some(HeldFor::Damage) if is_whole(weapon.damage) => Some(Effect::RerollOneDamage),
            _ => None,
        };
        let attack = own.0.iter().map(|held| held.rule).find(rerolls).zip(attack);
        let saves = held_for(facts.target) == Some(HeldFor::Save);
        let save = self
            .book
            .listed(edition, facts.target)
            .take_while(|_| saves)
            .find(rerolls)
            .zip(Some(Effect::RerollOneSave));
        let fishing = [(&choices.fish_hits, Effect::FishHits), (&choices.fish_wounds, Effect::FishWounds)];
        let fishing = fishing
            .into_iter()
            .filter(|(names, _)| is_listed(names))
            .map(|(_, effect)| always("Fishing for criticals", effect));
        fishing
            .chain(attack.into_iter().chain(save).map(|(rule, effect)| always(&rule.name, effect)))
            .collect()
    }
}

/// Every weapon that the unit's choices name must be its own.
pub(super) fn check_names(unit: &Unit, path: &Path<'_>) -> Result<(), Problem> {
    let (choices, hold) = (&unit.choices, &unit.choices.command_reroll);
    let held = if hold.roll == HeldFor::Save { &[] } else { hold.weapon.as_slice() };
    let lists = [
        ("firing_order", &choices.firing_order[..]),
        ("fish_hits", &choices.fish_hits),
        ("fish_wounds", &choices.fish_wounds),
        ("command_reroll", held),
    ];
    for (list, names) in lists {
        if let Some((index, name)) = names.iter().enumerate().find(|(_, name)| !unit.carries(name)) {
            let known: Vec<&str> = unit.weapons().filter_map(|weapon| weapon.name.as_deref()).collect();
            let path = if list == "command_reroll" { path.field(list) } else { path.item(list, index) };
            return Err(Problem::unknown("unknown-value", path, "weapon", name, &known));
        }
    }
    Ok(())
}
