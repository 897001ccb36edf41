//! The players' choices of which dice to re-roll.

use plaguetally_engine::{Effect, Modifier};

use super::{always, conditions::Facts, named::Rules};
use crate::{Edition, HeldFor, Problem, Unit, Weapon, book::COMMAND_REROLL, problem::Path};

/// What both players' choices add to one of the attacker's weapons.
pub(super) fn modifiers<'s>(
    edition: Edition,
    facts: &Facts<'_>,
    own: &Rules,
    weapon: &Weapon,
) -> impl Iterator<Item = Modifier<'s>> + use<'s> {
    let choices = &facts.attacker.choices;
    let is_listed = |names: &[String]| weapon.name.as_ref().is_some_and(|name| names.contains(name));
    let held_for = |unit: &Unit| {
        let hold = &unit.choices.command_reroll;
        (hold.weapon.is_none() || hold.weapon == weapon.name).then_some(hold.roll)
    };
    // 11th edition re-rolls only one die of a sum, which is not modelled.
    let is_whole = |amount: crate::Amount| edition == Edition::Tenth || amount.0.is_one_die();
    let attack = match held_for(facts.attacker).filter(|_| own.has(COMMAND_REROLL)) {
        Some(HeldFor::Attacks) if is_whole(weapon.attacks) => Some(Effect::RerollOneAttacks),
        Some(HeldFor::Hit) => Some(Effect::RerollOneHit),
        Some(HeldFor::Wound) => Some(Effect::RerollOneWound),
        Some(HeldFor::Damage) if is_whole(weapon.damage) => Some(Effect::RerollOneDamage),
        _ => None,
    };
    let saves = held_for(facts.target) == Some(HeldFor::Save)
        && facts.target.rule_ids().any(|id| id == COMMAND_REROLL);
    let effects = [
        ("Fishing for criticals", is_listed(&choices.fish_hits).then_some(Effect::FishHits)),
        ("Fishing for criticals", is_listed(&choices.fish_wounds).then_some(Effect::FishWounds)),
        ("Command Re-roll", attack),
        ("Command Re-roll", saves.then_some(Effect::RerollOneSave)),
    ];
    effects.into_iter().filter_map(|(source, effect)| Some(always(source, effect?)))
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
