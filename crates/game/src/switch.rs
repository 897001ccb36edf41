//! The things that a player switches on and off.

use plaguetally_format::{
    Flag, Rule, Who,
    rule::{Kind, OVERWATCH},
};
use plaguetally_rulebook::Rulebook;

use crate::Game;

#[derive(Clone, Debug, PartialEq)]
pub struct Toggle {
    /// The side that pays for it, or that it describes.
    pub who: Who,
    pub switch: Switch,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Switch {
    /// On the other side's units.
    Status(String),
    /// The army's; one of its group at a time.
    Choice(String),
    Rule(String),
    Flag(Flag),
    DeclineLethalHits,
    /// Fishing and the firing order, which the adviser sets. It can only be switched off.
    Tactics,
    ReduceDevastatingWounds,
}

impl Toggle {
    pub fn of(who: Who, rule: &Rule) -> Self {
        let switch = match rule.kind {
            Kind::Status => Switch::Status(rule.id.clone()),
            Kind::Choice => Switch::Choice(rule.id.clone()),
            _ if rule.id == OVERWATCH => Switch::Flag(Flag::Overwatch),
            _ => Switch::Rule(rule.id.clone()),
        };
        Self { who, switch }
    }

    pub fn flag(who: Who, flag: Flag) -> Self {
        Self { who, switch: Switch::Flag(flag) }
    }

    pub fn rule_id(&self) -> Option<&str> {
        match &self.switch {
            Switch::Status(id) | Switch::Choice(id) | Switch::Rule(id) => Some(id),
            _ => None,
        }
    }

    pub fn is_on(&self, game: &Game) -> bool {
        let (army, state) = (game.army(self.who), &game.chosen(self.who).state);
        match &self.switch {
            Switch::Status(id) => game.chosen(self.who.other()).has_rule(id),
            Switch::Choice(id) => army.choices.contains(id),
            Switch::Rule(id) => army.chosen().has_rule(id),
            Switch::Flag(flag) => {
                state.situation.contains(flag)
                    || (*flag == Flag::Overwatch && army.chosen().has_rule(OVERWATCH))
            }
            Switch::DeclineLethalHits => state.choices.decline_lethal_hits,
            Switch::Tactics => {
                let choices = &state.choices;
                [&choices.firing_order, &choices.fish_hits, &choices.fish_wounds]
                    .iter()
                    .any(|names| !names.is_empty())
            }
            Switch::ReduceDevastatingWounds => game.rulings.reduce_devastating_wounds,
        }
    }

    pub(crate) fn set(&self, game: &mut Game, book: &Rulebook, on: bool) {
        let (edition, army) = (game.edition, game.army_mut(self.who));
        match &self.switch {
            Switch::Status(id) => {
                game.army_mut(self.who.other()).units.iter_mut().for_each(|member| member.set_rule(id, on))
            }
            Switch::Choice(id) => {
                let group = |id: &str| book.find(edition, id).map(|rule| &rule.group);
                army.choices.retain(|other| other != id && (!on || group(other) != group(id)));
                army.choices.extend(on.then(|| id.clone()));
            }
            Switch::Rule(id) => army.chosen_mut().set_rule(id, on),
            &Switch::Flag(flag) => {
                let member = army.chosen_mut();
                member.state.situation.retain(|&other| other != flag && !(on && excludes(flag, other)));
                member.state.situation.extend(on.then_some(flag));
                if flag == Flag::Overwatch || (on && excludes(flag, Flag::Overwatch)) {
                    member.set_rule(OVERWATCH, false);
                }
            }
            Switch::DeclineLethalHits => army.chosen_mut().state.choices.decline_lethal_hits = on,
            Switch::Tactics => {
                let choices = &mut army.chosen_mut().state.choices;
                [&mut choices.firing_order, &mut choices.fish_hits, &mut choices.fish_wounds]
                    .into_iter()
                    .for_each(Vec::clear);
            }
            Switch::ReduceDevastatingWounds => game.rulings.reduce_devastating_wounds = on,
        }
    }
}

fn excludes(a: Flag, b: Flag) -> bool {
    [[Flag::Overwatch, Flag::Indirect], [Flag::Stationary, Flag::Advanced]]
        .iter()
        .any(|pair| a != b && pair.contains(&a) && pair.contains(&b))
}
