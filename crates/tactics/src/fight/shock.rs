//! Battle-shock, in each unit's next Command phase after a fight.

use plaguetally_format::{
    Edition, Phase, Rule, RuleRef, Unit, Who,
    rule::{Condition, Span, Strength},
};
use plaguetally_rulebook::{Standing, lower::lower};

use super::{
    Course,
    activation::{Activation, Step},
    combatant::reduced,
};
use crate::odds::ShockTest;

/// What decides one side's test, apart from the two units' losses.
pub(super) struct Morale<'m> {
    course: &'m Course<'m>,
    who: Who,
    /// Both without weapons, which play no part and are slow to copy.
    own: Unit,
    enemy: Unit,
}

impl<'m> Morale<'m> {
    pub fn new(course: &'m Course<'m>, who: Who) -> Self {
        let [mut own, enemy] = [who, who.other()].map(|side| {
            let mut unit = course.combatant(side).unit.clone();
            unit.models.iter_mut().for_each(|model| model.weapons.clear());
            unit
        });
        own.rules.extend(course.inflicted_at_end(who));
        Self { course, who, own, enemy }
    }

    /// The enemy's lines that live and bear a rule that shakes nerves; and last, whether any of it lives.
    pub fn threats(&self, enemy_state: usize) -> Vec<bool> {
        let (combatant, edition) = (self.course.combatant(self.who.other()), self.course.fight.edition);
        let shakes = |rule: &Rule| {
            rule.does.iter().any(|clause| clause.enemy.is_some() || clause.forces_test.is_some())
        };
        let lines = combatant.living(enemy_state).zip(&self.enemy.models).map(|(count, model)| {
            count > 0
                && model.rules.iter().filter_map(|listed| self.course.book.get(edition, listed)).any(shakes)
        });
        lines.chain([!combatant.is_destroyed(enemy_state)]).collect()
    }

    /// Whether the survivors are weak enough to test, and the chance that they are Battle-shocked.
    pub fn test(&self, state: usize, threats: &[bool]) -> (bool, f64) {
        let (book, edition, combatant) =
            (self.course.book, self.course.fight.edition, self.course.combatant(self.who));
        let survivors = reduced(&self.own, combatant.living(state));
        let mut enemy = reduced(&self.enemy, threats.iter().map(|&bears| bears.into()));
        enemy.rules.retain(|_| threats.last() == Some(&true));
        let splits = edition == Edition::Tenth || self.course.fight.rulings.split_starting_strength;
        let (mut is_weak, mut holds) = (false, 1.0);
        for (left, full) in strengths(&combatant.unit, &combatant.state(state).lost, &survivors, splits) {
            let weak = 2 * left < full || (2 * left == full && edition == Edition::Eleventh);
            let forced = self.forced_tests(&survivors, &enemy, left, full);
            if let Some(mut test) =
                ShockTest::of(book, edition, &survivors, &enemy).filter(|_| weak || !forced.is_empty())
            {
                test.modifier += forced.iter().sum::<i32>();
                holds *= test.passes();
            }
            is_weak |= weak;
        }
        (is_weak, 1.0 - holds)
    }

    /// The modifier of each rule that makes the survivors test in their Command phase.
    fn forced_tests(&self, survivors: &Unit, enemy: &Unit, left: i32, full: i32) -> Vec<i32> {
        let test = |leaf: &Condition| match leaf {
            Condition::EnemyStrength(Strength::BelowStarting) => Some(left < full),
            Condition::EnemyStrength(Strength::BelowHalf) => Some(2 * left < full),
            _ => Standing::facing(enemy, survivors).test(leaf),
        };
        let rules = self.course.book.in_force(self.course.fight.edition, enemy);
        let clauses =
            rules.into_iter().filter(|rule| rule.span() == Span::Battle).flat_map(|rule| &rule.does);
        let tests = clauses.filter(|clause| clause.may_hold(&test)).filter_map(|clause| clause.forces_test);
        tests.filter(|test| test.command_phase).map(|test| test.modifier).collect()
    }
}

impl Course<'_> {
    /// What the enemy's rules still put on this unit in its next Command phase.
    fn inflicted_at_end(&self, who: Who) -> Vec<RuleRef> {
        let plan = self.fight.plan;
        let round = plan.rounds + i32::from((plan.rounds % 2 == 0) != (who == plan.active()));
        let activation = Activation { who: who.other(), step: Step::StrikeFirst, round };
        let [mut enemy, own] = [who.other(), who].map(|side| self.unit(activation, side, &|_| true));
        enemy.choices.best_weapons = false;
        let scenario = self.fight.scenario(Phase::Fight, enemy, own);
        lower(self.book, &scenario)
            .iter()
            .flat_map(|lowered| &lowered.lasting)
            .map(|&rule| rule.clone().into())
            .collect()
    }
}

/// What is left of each unit that the survivors make, and its Starting Strength: in models, or for a unit of one in
/// wounds. If it `splits`, leaders without bodyguards and bodyguards without leaders return to their own.
fn strengths(unit: &Unit, lost: &[u16], survivors: &Unit, splits: bool) -> Vec<(i32, i32)> {
    let leaders =
        if splits && unit.is_attached() && !survivors.is_attached() { unit.characters() } else { 0 };
    let full = unit.full_strength() - leaders;
    if full == 1 || (leaders > 0 && survivors.characters() > 0) {
        let lines = unit
            .models
            .iter()
            .zip(lost)
            .map(|(model, &lost)| (model.count * model.wounds - i32::from(lost), model.wounds));
        lines.filter(|&(left, _)| left > 0).collect()
    } else {
        Some((survivors.model_count(), full)).filter(|&(left, _)| left > 0).into_iter().collect()
    }
}
