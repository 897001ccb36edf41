//! Battle-shock and Leadership tests.

use plaguetally_format::{
    Rule, Who,
    rule::{Condition, ForcedTest},
};
use plaguetally_rulebook::Standing;

use super::{RuleSwitch, Table};
use crate::odds::ShockTest;

#[derive(Clone, Debug, PartialEq)]
pub struct Leadership {
    pub value: i32,
    /// What the unit itself adds to the roll.
    pub modifier: i32,
    pub enemy_rules: Vec<RuleSwitch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shock {
    /// The id and name of each enemy rule that forces a test.
    pub causes: Vec<(String, String)>,
    pub leadership: Leadership,
    pub need: i32,
    pub fails: f64,
    pub in_command_phase: bool,
}

impl Table<'_> {
    pub fn battle_shock(&self) -> Shock {
        let who = self.who();
        // The player has said that the rule applies, so only the unit's keywords are still in question.
        let standing = Standing::facing(self.unit(who.other()), self.unit(who));
        let test =
            |leaf: &Condition| standing.test(leaf).filter(|_| matches!(leaf, Condition::EnemyKeyword(_)));
        let forced = |rule: &Rule| {
            rule.does.iter().filter(|clause| clause.may_hold(&test)).find_map(|clause| clause.forces_test)
        };
        let causes: Vec<&Rule> = self.offered(who.other()).filter(|rule| forced(rule).is_some()).collect();
        let cause = causes
            .iter()
            .find(|rule| self.settings.cause.as_ref() == Some(&rule.id))
            .and_then(|rule| forced(rule));
        let cause = cause.unwrap_or(ForcedTest { modifier: 0, command_phase: true });
        let (leadership, mut roll) = self.shock_test(who);
        roll.modifier += cause.modifier;
        Shock {
            causes: causes.into_iter().map(|rule| (rule.id.clone(), rule.name.clone())).collect(),
            leadership,
            need: roll.need(),
            fails: 1.0 - roll.passes(),
            in_command_phase: cause.command_phase,
        }
    }

    pub(super) fn shock_test(&self, who: Who) -> (Leadership, ShockTest) {
        let (own, given) = (self.own_traits(who), self.overrides(who));
        let printed =
            self.unit(who).models.iter().filter_map(|model| model.leadership).chain(own.set_leadership).min();
        let (value, modifier) = (
            given.leadership.or(printed).unwrap_or(7),
            given.battle_shock.unwrap_or(own.battle_shock.clamp(-6, 6)),
        );
        let (enemy_rules, hindered) =
            self.hindrances(who, |traits| traits.leadership != 0 || traits.battle_shock != 0);
        let test = ShockTest {
            leadership: value,
            worsened: own.leadership + hindered.leadership,
            modifier: modifier + hindered.battle_shock,
        };
        (Leadership { value, modifier, enemy_rules }, test)
    }
}
