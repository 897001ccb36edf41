//! Free-form changes and printed abilities.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Dice, Effect, Modifier};

use super::Lowering;
use crate::{
    AmountReroll, Attack, Defence, MortalWounds, Only, Problem, Reroll, SaveReroll, Several, SingleReroll,
    ability,
    problem::{Path, nearest, shorten},
};

impl<'s> Lowering<'s> {
    pub(super) fn attack_modifiers(
        &mut self,
        changes: &'s Several<Attack>,
        distance: Option<f64>,
        path: &Path<'_>,
    ) -> Result<Vec<Modifier<'s>>, Problem> {
        let mut modifiers = Vec::new();
        changes.each(path, "attack", |attack, path| {
            let mut conditions: Vec<Condition> = attack.only.map(condition).into_iter().collect();
            conditions.extend((!attack.against.is_empty()).then(|| self.target_has(&attack.against, true)));
            let effects = attack_effects(attack).map(|effect| super::always("Attack modifier", effect));
            for mut modifier in effects.chain(self.abilities(&attack.abilities, distance, path)) {
                modifier.conditions.extend_from_slice(&conditions);
                modifiers.push(modifier);
            }
            Ok(())
        })?;
        Ok(modifiers)
    }

    pub(super) fn abilities(
        &mut self,
        printed: &'s [String],
        distance: Option<f64>,
        path: &Path<'_>,
    ) -> Vec<Modifier<'s>> {
        let mut modifiers = Vec::new();
        for (index, source) in printed.iter().enumerate() {
            let path = path.item("abilities", index);
            let Some(ability) = ability::read(source) else {
                let source = shorten(source);
                let near = nearest(&source, &ability::ABILITIES).filter(|&(_, is_close)| is_close);
                let hint = near
                    .map(|(near, _)| format!("; did you mean something like \"{near}\"?"))
                    .unwrap_or_default();
                self.warn(
                    "unknown-ability",
                    &path,
                    format!("\"{source}\" is not modelled, so it is ignored{hint}"),
                );
                continue;
            };
            if ability.long_range && distance.is_none() {
                self.warn(
                    "needs-distance",
                    &path,
                    format!("{source} works beyond 12\", and is off until a distance is given"),
                );
            }
            if let Some(effect) = ability.effect.filter(|_| !ability.long_range || distance > Some(12.0)) {
                let conditions =
                    ability.targets.iter().map(|targets| self.target_has(&targets.keywords, targets.has));
                modifiers.push(Modifier { source, effect, conditions: conditions.collect() });
            }
        }
        modifiers
    }
}

fn attack_effects(attack: &Attack) -> impl Iterator<Item = Effect> {
    let roll = |reroll| match reroll {
        Reroll::Ones => engine::Reroll::Ones,
        Reroll::Failed => engine::Reroll::Failed,
        Reroll::NonCritical => engine::Reroll::NonCritical,
    };
    let amount = |reroll| match reroll {
        AmountReroll::Ones => engine::Reroll::Ones,
        AmountReroll::BelowAverage => engine::Reroll::Failed,
    };
    let singles = attack.reroll_one.iter().map(|single| match single {
        SingleReroll::Hit => Effect::RerollOneHit,
        SingleReroll::Wound => Effect::RerollOneWound,
        SingleReroll::Damage => Effect::RerollOneDamage,
    });
    let effects = [
        shift(attack.attacks, Effect::Attacks),
        shift(attack.skill, Effect::Skill),
        shift(attack.hit, Effect::Hit),
        shift(attack.wound, Effect::Wound),
        shift(attack.strength, Effect::Strength),
        shift(attack.ap, Effect::Ap),
        shift(attack.critical_ap, Effect::CriticalAp),
        shift(attack.damage, Effect::Damage),
        attack.critical_hit.map(|face| Effect::CriticalHit(face as u8)),
        attack.critical_wound.map(|face| Effect::CriticalWound(face as u8)),
        attack.reroll_attacks.map(amount).map(Effect::RerollAttacks),
        attack.reroll_hit.map(roll).map(Effect::RerollHit),
        attack.reroll_wound.map(roll).map(Effect::RerollWound),
        attack.reroll_damage.map(amount).map(Effect::RerollDamage),
        attack.ignore_hit_penalties.then_some(Effect::IgnoreHitPenalties),
    ];
    effects.into_iter().flatten().chain(singles)
}

pub(super) fn defence_modifiers<'s>(defence: &Defence) -> impl Iterator<Item = Modifier<'s>> {
    let reroll = |reroll| match reroll {
        SaveReroll::Ones => engine::Reroll::Ones,
        SaveReroll::Failed => engine::Reroll::Failed,
    };
    let effects = [
        shift(defence.skill, Effect::Skill),
        shift(defence.hit, Effect::Hit),
        shift(defence.wound, Effect::Wound),
        shift(defence.toughness, Effect::Toughness),
        shift(defence.ap, Effect::Ap),
        shift(defence.save, Effect::Save),
        shift(defence.save_roll, Effect::SaveRoll),
        shift(defence.damage, Effect::AllocatedDamage),
        shift(defence.targeted_damage, Effect::TargetedDamage),
        defence.invulnerable.map(|face| Effect::Invulnerable(face as u8)),
        defence.feel_no_pain.map(|face| Effect::FeelNoPain(face as u8)),
        defence.reroll_save.map(reroll).map(Effect::RerollSave),
        defence.halve_damage.then_some(Effect::HalveDamage),
        defence.zero_damage.then_some(Effect::ZeroDamage),
    ];
    let only = defence.only.map(condition);
    effects.into_iter().flatten().map(move |effect| Modifier {
        source: "Defence modifier",
        effect,
        conditions: only.iter().cloned().collect(),
    })
}

pub(super) fn mortal_wounds(roll: &MortalWounds) -> engine::MortalWounds<'static> {
    engine::MortalWounds {
        source: "Mortal wounds",
        after_attacks: roll.after_attacks,
        dice: roll.dice as u16,
        faces: [1, 2, 3, 4, 5, 6].map(|face| if face >= roll.on { roll.amount.0 } else { Dice::default() }),
        most: roll.most.map_or(u16::MAX, |most| most as u16),
        ..Default::default()
    }
}

fn shift(by: i32, effect: fn(i32) -> Effect) -> Option<Effect> {
    (by != 0).then(|| effect(by))
}

fn condition(only: Only) -> Condition {
    match only {
        Only::Melee => Condition::Melee,
        Only::Ranged => Condition::Ranged,
        Only::Psychic => Condition::Psychic,
        Only::Mortal => Condition::Mortal,
        Only::Stronger => Condition::Stronger,
    }
}
