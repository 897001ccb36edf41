//! Picks each model's weapons legally: one profile of each, pistols or guns, and one melee weapon plus
//! those with Extra Attacks.
//!
//! Each weapon is judged alone against the target as it stands, by the wounds that it takes on average
//! less those that it costs its own unit.

use plaguetally_engine as engine;
use plaguetally_engine::{Attacker, Battle, Condition, Detail, Effect, Meter, Modifier, Phase, TooMuchWork};

use super::armament::{Carried, is_blast};
use crate::spread::mean;

/// `trial` holds the target, and no attackers.
pub(super) fn choose<'s>(
    attacker: &mut Attacker<'s>,
    carried: &[Carried<'_>],
    mut trial: Battle<'s>,
    meter: &Meter,
) -> Result<(), TooMuchWork> {
    // What the target does in return is the same whichever weapon is used.
    trial
        .defender
        .defence
        .retain(|modifier| !matches!(modifier.effect, Effect::Reprisal(_) | Effect::Screen(_)));
    trial.defender.lines.iter_mut().for_each(|line| line.demise = None);
    let (weapons, mortal_wounds) =
        (std::mem::take(&mut attacker.weapons), std::mem::take(&mut attacker.mortal_wounds));
    trial.attackers.push(attacker.clone());
    (attacker.weapons, attacker.mortal_wounds) = (weapons, mortal_wounds);

    let (melee, mut judged) = (attacker.phase == Phase::Fight, Vec::new());
    let plain_line = attacker.unit.lines.iter().position(|line| !line.monster_or_vehicle).unwrap_or(0);
    for line in 0..attacker.unit.lines.len() {
        let (models, is_big) =
            (attacker.unit.lines[line].count, attacker.unit.lines[line].monster_or_vehicle);
        let out_of_phase = attacker.out_of_phase;
        let weapons = &mut attacker.weapons;
        let mut usable: Vec<usize> = (0..weapons.len())
            .filter(|&at| weapons[at].line == line && weapons[at].melee == melee && weapons[at].copies > 0)
            .collect();
        let is_main = |weapon: &engine::Weapon<'_>| melee && !has(weapon, Effect::ExtraAttacks, out_of_phase);
        for &at in &usable {
            if is_main(&weapons[at]) {
                weapons[at].copies = models;
            }
        }
        let weapons = &attacker.weapons;
        let is_pistol = |at: usize| has(&weapons[at], Effect::Pistol, out_of_phase);
        let rivals = |a: usize, b: usize| {
            let same_weapon = carried[a].weapon.profile_of.is_some()
                && carried[a].weapon.profile_of == carried[b].weapon.profile_of;
            a != b && (same_weapon || (is_main(&weapons[a]) && is_main(&weapons[b])))
        };
        let is_split = !melee && !is_big && usable.iter().any(|&at| is_pistol(at) != is_pistol(usable[0]));
        let mut worth = vec![0.0; weapons.len()];
        for &at in usable.iter().filter(|&&a| is_split || usable.iter().any(|&b| rivals(a, b))) {
            // Several lines often carry the same weapon.
            let weapon = engine::Weapon {
                line: if is_big || has(&weapons[at], Effect::Hazardous, out_of_phase) {
                    line
                } else {
                    plain_line
                },
                ..weapons[at].clone()
            };
            worth[at] = match judged.iter().find(|(known, _)| *known == weapon) {
                Some(&(_, worth)) => worth,
                None => {
                    trial.attackers[0].weapons = vec![weapon.clone()];
                    let outcome = engine::calculate(&trial, Detail::default(), meter)?;
                    let worth = mean(&outcome.wounds_lost) - mean(&outcome.attackers[0]);
                    judged.push((weapon, worth));
                    worth
                }
            };
        }
        let listed = usable.clone();
        // Of two equal weapons the first listed is kept.
        let beats = |a: usize, b: usize| worth[a] > worth[b] + 1e-9 || (worth[a] > worth[b] - 1e-9 && a < b);
        usable.retain(|&at| !listed.iter().any(|&other| rivals(at, other) && beats(other, at)));
        if is_split {
            let sum = |pistols: bool| {
                usable.iter().filter(|&&at| is_pistol(at) == pistols).map(|&at| worth[at]).sum::<f64>()
            };
            let pistols = sum(true) > sum(false) + 1e-9;
            usable.retain(|&at| is_pistol(at) == pistols);
        }
        for at in listed.into_iter().filter(|at| !usable.contains(at)) {
            attacker.weapons[at].copies = 0;
        }
    }
    Ok(())
}

fn has(weapon: &engine::Weapon<'_>, effect: Effect, out_of_phase: bool) -> bool {
    weapon
        .modifiers
        .iter()
        .any(|modifier| modifier.effect == effect && may_apply(modifier, weapon, out_of_phase))
}

/// False if the weapon itself rules the modifier out, whatever the target.
pub(super) fn may_apply(modifier: &Modifier<'_>, weapon: &engine::Weapon<'_>, out_of_phase: bool) -> bool {
    modifier.conditions.iter().all(|condition| may_be(true, condition, weapon, out_of_phase))
}

fn may_be(wanted: bool, condition: &Condition, weapon: &engine::Weapon<'_>, out_of_phase: bool) -> bool {
    let may_be = |wanted, part| may_be(wanted, part, weapon, out_of_phase);
    match condition {
        Condition::Melee => weapon.melee == wanted,
        Condition::Ranged => weapon.melee != wanted,
        Condition::InPhase => out_of_phase != wanted,
        Condition::HalfRange => weapon.half_range == wanted,
        Condition::Blast(blast) => (is_blast(weapon) == *blast) == wanted,
        Condition::Not(part) => may_be(!wanted, part),
        Condition::All(parts) | Condition::Any(parts) if matches!(condition, Condition::All(_)) == wanted => {
            parts.iter().all(|part| may_be(wanted, part))
        }
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| may_be(wanted, part)),
        _ => true,
    }
}
