//! The switches on the main screen.

use plaguetally_rules::{
    Flag,
    book::{self, Kind, Rule},
};

use crate::matchup::{Matchup, Who};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toggle {
    /// The side that pays for it, or that it describes.
    pub who: Who,
    pub switch: Switch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// Afflicted, on the other side's unit.
    Afflicts(&'static Rule),
    /// The army's plague; one at a time.
    Plague(&'static Rule),
    Rule(&'static Rule),
    Flag(Flag),
    DeclineLethalHits,
    /// Fishing and the firing order, which the adviser sets. It can only be switched off.
    Tactics,
    ReduceDevastatingWounds,
}

impl Switch {
    pub fn of(rule: &'static Rule) -> Self {
        match rule.kind {
            Kind::Affliction => Self::Afflicts(rule),
            Kind::Plague => Self::Plague(rule),
            _ if rule.has_id("overwatch") => Self::Flag(Flag::Overwatch),
            _ => Self::Rule(rule),
        }
    }
}

impl Toggle {
    pub fn all_on(matchup: &Matchup) -> Vec<Self> {
        let mut toggles = Vec::new();
        for who in Who::BOTH {
            let rules = book::rules(matchup.edition)
                .filter(|rule| rule.kind != Kind::Ability)
                .map(Switch::of)
                .filter(|switch| !matches!(switch, Switch::Flag(_)));
            let flags = matchup.side(who).unit.situation.iter().map(|&flag| Switch::Flag(flag));
            let choices = [Switch::DeclineLethalHits, Switch::Tactics]
                .into_iter()
                .chain(who.pick(Some(Switch::ReduceDevastatingWounds), None));
            toggles.extend(
                rules
                    .chain(flags)
                    .chain(choices)
                    .map(|switch| Self { who, switch })
                    .filter(|toggle| toggle.is_on(matchup)),
            );
        }
        toggles
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// With "their", if it is.
    pub fn full_name(self) -> String {
        format!("{}{}", self.who.pick("", "their "), self.name())
    }

    pub fn summary(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self.switch {
            Switch::Afflicts(rule) | Switch::Plague(rule) | Switch::Rule(rule) => (rule.name, rule.summary),
            Switch::Flag(Flag::Cover) => ("In cover", "Shots at this unit meet cover."),
            Switch::Flag(Flag::TargetInCover) => ("Target in cover", "This unit's shots meet cover."),
            Switch::Flag(Flag::HalfRange) => ("Within half range", "For Rapid Fire and Melta."),
            Switch::Flag(Flag::Stationary) => ("Stationary", "For Heavy weapons."),
            Switch::Flag(Flag::Advanced) => ("Advanced", "Only Assault weapons fire."),
            Switch::Flag(Flag::Engaged) => ("Engaged", "Pistols only, or -1 to hit for big guns."),
            Switch::Flag(Flag::Overwatch) => ("Overwatch", "Only a natural 6 hits."),
            Switch::Flag(Flag::Indirect) => ("Firing indirectly", "No target model is visible."),
            Switch::Flag(Flag::Spotted) => ("Has a spotter", "A friendly unit sees the target."),
            Switch::Flag(Flag::PlungingFire) => ("Plunging Fire", "Shooting from high ground."),
            Switch::Flag(Flag::Charged) => ("Charged", "For Lance weapons."),
            Switch::DeclineLethalHits => ("Decline Lethal Hits", "Roll for Devastating Wounds instead."),
            Switch::Tactics => ("Adviser's choices", "Fishing for criticals, or a firing order."),
            Switch::ReduceDevastatingWounds => {
                ("Reduce Devastating Wounds", "Damage reduction works on them too. As written it does not.")
            }
        }
    }

    pub fn is_on(self, matchup: &Matchup) -> bool {
        let side = matchup.side(self.who);
        match self.switch {
            Switch::Afflicts(_) => side.afflicts,
            Switch::Plague(rule) => side.plague.as_deref().is_some_and(|id| rule.has_id(id)),
            Switch::Rule(rule) => rule.is_listed_by(&side.unit),
            Switch::Flag(flag) => side.unit.is(flag),
            Switch::DeclineLethalHits => side.unit.choices.decline_lethal_hits,
            Switch::Tactics => {
                let choices = &side.unit.choices;
                [&choices.firing_order, &choices.fish_hits, &choices.fish_wounds]
                    .iter()
                    .any(|names| !names.is_empty())
            }
            Switch::ReduceDevastatingWounds => matchup.rulings.reduce_devastating_wounds,
        }
    }

    pub fn set(self, matchup: &mut Matchup, on: bool) {
        let side = matchup.side_mut(self.who);
        match self.switch {
            Switch::Afflicts(_) => side.afflicts = on,
            Switch::Plague(rule) => side.plague = on.then(|| rule.id()),
            Switch::Rule(rule) => {
                side.unit.rules.retain(|id| !rule.has_id(id));
                side.unit.models.iter_mut().for_each(|model| model.rules.retain(|id| !rule.has_id(id)));
                side.unit.rules.extend(on.then(|| rule.id()));
            }
            Switch::Flag(flag) => {
                side.unit.situation.retain(|&other| other != flag && !(on && excludes(flag, other)));
                side.unit.situation.extend(on.then_some(flag));
                side.unit.rules.retain(|id| flag != Flag::Overwatch || id != "overwatch");
            }
            Switch::DeclineLethalHits => side.unit.choices.decline_lethal_hits = on,
            Switch::Tactics => {
                let choices = &mut side.unit.choices;
                [&mut choices.firing_order, &mut choices.fish_hits, &mut choices.fish_wounds]
                    .into_iter()
                    .for_each(Vec::clear);
            }
            Switch::ReduceDevastatingWounds => matchup.rulings.reduce_devastating_wounds = on,
        }
    }

    pub fn rule(self) -> Option<&'static Rule> {
        match self.switch {
            Switch::Afflicts(rule) | Switch::Plague(rule) | Switch::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    pub fn cost(self) -> Option<String> {
        match (self.switch, self.rule().map(|rule| rule.kind)) {
            (Switch::Flag(Flag::Overwatch), _) => Some("1\u{a0}CP".into()),
            (_, Some(Kind::Stratagem(cost))) => Some(format!("{cost}\u{a0}CP")),
            (_, Some(Kind::Enhancement(points))) => Some(format!("{points}\u{a0}pts")),
            _ => None,
        }
    }

    /// Why the toggle is a what-if; empty when it is legal.
    pub fn objections(self, matchup: &Matchup) -> Vec<String> {
        match self.switch {
            Switch::Rule(rule) if !rule.is_in_mode(matchup.boarding_actions) => {
                vec![format!("{} in Boarding Actions", if matchup.boarding_actions { "not" } else { "only" })]
            }
            Switch::Rule(rule) => {
                book::objections(rule, &matchup.side(self.who).unit, matchup.edition, matchup.phase)
            }
            Switch::Flag(Flag::Overwatch) if matchup.boarding_actions => {
                vec!["not in Boarding Actions".into()]
            }
            Switch::Afflicts(_) if matchup.side(self.who).is_foreign() => {
                vec!["needs a Death Guard army".into()]
            }
            _ => Vec::new(),
        }
    }
}

fn excludes(a: Flag, b: Flag) -> bool {
    [[Flag::Overwatch, Flag::Indirect], [Flag::Stationary, Flag::Advanced]]
        .iter()
        .any(|pair| pair.contains(&a) && pair.contains(&b))
}
