//! Warnings about what an attacker could not do in a game, or what one calculation leaves out.

use plaguetally_engine::{Attacker, Battle, Effect, Trigger};
use plaguetally_format::{Edition, Flag, Path, Phase, Unit, rule::Special};

use super::{Lowering, attacker::Draft, conditions::Facts, held::Rules};

impl Lowering<'_> {
    /// A stratagem can be used once in a phase. One that is aimed elsewhere helps every unit with that one use.
    pub(super) fn flag_repeated_stratagems(&mut self, drafts: &[Draft<'_>]) {
        for (index, draft) in drafts.iter().enumerate() {
            let bought = draft
                .rules
                .0
                .iter()
                .map(|held| held.rule)
                .filter(|rule| rule.is_stratagem() && !rule.is_support());
            for rule in bought.filter(|rule| rule.timing.allows(draft.facts.phase, false)) {
                let has_it = |earlier: &Draft<'_>| {
                    earlier.facts.phase == draft.facts.phase && earlier.facts.attacker.has_rule(&rule.id)
                };
                if drafts[..index].iter().any(has_it) {
                    let message =
                        format!("{} is a what-if: another unit has used it in this phase", rule.name);
                    self.warn("what-if", &Path::Root.item("attackers", index).field("rules"), message);
                }
            }
        }
    }

    /// One calculation has no phases before its own.
    pub(super) fn flag_timing(
        &mut self,
        facts: &Facts<'_>,
        own: &Rules<'_>,
        enemy: &Rules<'_>,
        path: &Path<'_>,
    ) {
        let is_overwatch = facts.phase == Phase::Shooting && facts.attacker.is(Flag::Overwatch);
        for held in enemy.0.iter().filter(|held| is_overwatch && held.rule.is_barred_in_overwatch()) {
            let message = format!("{} is a what-if: it cannot be used against Overwatch", held.rule.name);
            self.warn("what-if", &Path::Root.field("defender").field("rules"), message);
        }
        let heals = enemy.0.iter().any(|held| held.rule.has(Special::Regenerate));
        for rule in
            own.0.iter().map(|held| held.rule).filter(|rule| heals && rule.hurts_in_an_earlier_phase())
        {
            let message = format!("The target heals after {}, which only a whole fight counts", rule.name);
            self.warn("between-phases", &path.field("rules"), message);
        }
    }

    pub(super) fn flag_gaps(&mut self, battle: &Battle<'_>, attacker: &Attacker<'_>) {
        let path = Path::Root.item("attackers", attacker.id.into());
        if attacker.mortal_wounds.is_empty()
            && !attacker.weapons.iter().any(|weapon| attacker.suits_phase(weapon))
        {
            self.warn(
                "no-attacks",
                &path,
                "This unit has no weapon in range for this phase, so it does nothing".into(),
            );
        }
        // The engine counts attacks allocated for one reprisal, and losses for one more.
        let mut counted = [None; 2];
        for modifier in
            battle.defender.defence.iter().chain(attacker.weapons.iter().flat_map(|weapon| &weapon.modifiers))
        {
            let Effect::Reprisal(reprisal) = modifier.effect else { continue };
            let earlier =
                counted[usize::from(reprisal.per == Trigger::AttackAllocated)].replace(modifier.source);
            if let Some(earlier) = earlier.filter(|&earlier| earlier != modifier.source) {
                self.warn(
                    "not-modelled",
                    &path,
                    format!("Not modelled: {earlier} in the same attacks as {}", modifier.source),
                );
            }
        }
    }

    pub(super) fn flag_what_ifs(&mut self, unit: &Unit, phase: Phase, path: &Path<'_>) {
        let (target, eleventh) = (&self.scenario.defender, self.scenario.edition == Edition::Eleventh);
        let is_big = target.has_keyword("monster") || target.has_keyword("vehicle");
        let shoots = phase == Phase::Shooting;
        let objections = [
            (unit.is(Flag::Stationary) && unit.is(Flag::Advanced), "a unit that Advanced is not stationary"),
            (
                shoots && target.is(Flag::Engaged) && !is_big && !unit.is(Flag::Engaged),
                "an engaged unit can only be shot from outside if it is a Monster or Vehicle",
            ),
            (
                shoots
                    && eleventh
                    && unit.is(Flag::Indirect)
                    && (unit.is(Flag::Engaged) || unit.is(Flag::Advanced)),
                "indirect shooting needs an unengaged unit that did not Advance",
            ),
            (
                shoots && unit.is(Flag::Overwatch) && unit.has_keyword("titanic"),
                "Titanic units cannot fire Overwatch",
            ),
        ];
        for (_, why) in objections.into_iter().filter(|(applies, _)| *applies) {
            self.warn("what-if", &path.field("situation"), format!("This is a what-if: {why}"));
        }
        if unit.choices.decline_lethal_hits && !eleventh {
            let message = "Lethal Hits cannot be declined in 10th edition, so it is taken".into();
            self.warn("other-edition", &path.field("choices").field("decline_lethal_hits"), message);
        }
    }
}
