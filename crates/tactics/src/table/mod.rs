//! The rolls around a fight, filled in from the two units. Each result also holds the numbers that it was made from.

mod harm;
mod movement;
mod rounds;
mod shock;

pub use harm::{Demise, Escape, Harm, Hazards, RuleRoll};
pub use movement::{ChargeOdds, ChargeRules, Reach, Threat};
use plaguetally_format::{
    Rule, Unit, Who,
    rule::{Clause, Traits},
};
use plaguetally_game::{
    Game,
    matchup::Matchup,
    settings::{Odds, Overrides, Tool},
};
pub use rounds::{Arrivals, AuraRange};
pub use shock::{Leadership, Shock};

use crate::traits;

pub struct Table<'m> {
    matchup: Matchup<'m>,
    settings: &'m Odds,
    units: [Unit; 2],
}

/// A rule that a roll counts or does not.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleSwitch {
    pub id: String,
    /// With its cost.
    pub name: String,
    pub is_on: bool,
}

/// What a rule's own tool shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleTool {
    Roll,
    Aura,
    Arrivals,
}

pub fn usual_gap(game: &Game) -> i32 {
    game.distance.map_or(6, |inches| inches.ceil().clamp(1.0, 48.0) as i32)
}

impl<'m> Table<'m> {
    pub fn new(matchup: Matchup<'m>) -> Self {
        Self { matchup, settings: &matchup.game.settings.odds, units: Who::BOTH.map(|who| matchup.unit(who)) }
    }

    /// The core rolls, and then each rule of the army that has one, with their names.
    pub fn tools(&self) -> Vec<(Tool, String)> {
        let core = [
            (Tool::Charge, "Charge"),
            (Tool::Threat, "Threat range"),
            (Tool::BattleShock, "Battle-shock"),
            (Tool::DesperateEscape, "Desperate Escape"),
            (Tool::Hazardous, "Hazardous"),
            (Tool::DeadlyDemise, "Deadly Demise"),
        ];
        let mut rules: Vec<&Rule> = self.offered(self.matchup.leading_side()).collect();
        rules.extend(self.rule().filter(|rule| !rules.contains(rule)));
        let name = |rule: &Rule| {
            rule.does
                .iter()
                .find_map(|clause| clause.aura.as_ref())
                .map_or(&rule.name, |aura| &aura.name)
                .clone()
        };
        let rules = rules
            .into_iter()
            .filter(|rule| tool_of(rule).is_some())
            .map(|rule| (Tool::Rule(rule.id.clone()), name(rule)));
        core.into_iter().map(|(tool, name)| (tool, name.into())).chain(rules).collect()
    }

    pub fn rule_tool(&self) -> Option<RuleTool> {
        tool_of(self.rule()?)
    }

    /// The unit that rolls, or whose rule it is.
    pub fn who(&self) -> Who {
        self.settings.who.unwrap_or(match self.settings.tool {
            Tool::BattleShock | Tool::DesperateEscape => Who::They,
            Tool::Rule(_) => self.matchup.leading_side(),
            _ => Who::You,
        })
    }

    fn rule(&self) -> Option<&'m Rule> {
        if let Tool::Rule(id) = &self.settings.tool {
            self.matchup.book.find(self.matchup.game.edition, id)
        } else {
            None
        }
    }

    fn unit(&self, who: Who) -> &Unit {
        &self.units[who.index()]
    }

    fn overrides(&self, who: Who) -> &'m Overrides {
        &self.matchup.game.chosen(who).state.overrides
    }

    /// The core rules, the player's own, and those of this side's faction.
    fn offered(&self, who: Who) -> impl Iterator<Item = &'m Rule> + use<'m> {
        let (Matchup { book, game }, faction) = (self.matchup, self.matchup.faction_offered(who));
        book.rules(game.edition).filter(move |rule| {
            (rule.faction.is_none() || rule.faction == faction) && rule.is_in_mode(game.boarding_actions)
        })
    }

    /// Each of a side's rules from which `pick` takes something, and whether it counts.
    fn switches<T>(
        &self,
        who: Who,
        pick: impl Fn(&'m Rule, &'m Clause) -> Option<T>,
    ) -> Vec<(RuleSwitch, T)> {
        let in_force =
            Who::BOTH.map(|side| self.matchup.book.in_force(self.matchup.game.edition, self.unit(side)));
        let switches = self.offered(who).filter_map(|rule| {
            let picked = rule.does.iter().find_map(|clause| pick(rule, clause))?;
            let holder = if rule.is_suffered() { who.other() } else { who };
            Some((
                self.switch(rule, in_force[holder.index()].contains(&rule) && self.is_presumed(rule)),
                picked,
            ))
        });
        switches.collect()
    }

    /// Where an aura spreads to is the table's to say.
    fn is_presumed(&self, rule: &Rule) -> bool {
        rule.does.iter().all(|clause| clause.spreads.is_none())
    }

    fn switch(&self, rule: &Rule, usual: bool) -> RuleSwitch {
        let cost = rule.cp.map(|cp| format!(" ({cp} CP)")).unwrap_or_default();
        let is_on = self.settings.rules.get(&rule.id).copied().unwrap_or(usual);
        RuleSwitch { id: rule.id.clone(), name: format!("{}{cost}", rule.name), is_on }
    }

    /// The enemy's rules that change what `matters` of this unit, and what those that count add up to.
    fn hindrances(&self, who: Who, matters: fn(&Traits) -> bool) -> (Vec<RuleSwitch>, Traits) {
        let found = self.switches(who.other(), |rule, clause| {
            if rule.is_suffered() { clause.unit } else { clause.enemy }.filter(matters)
        });
        let sum = traits::sum(found.iter().filter(|(switch, _)| switch.is_on).map(|&(_, traits)| traits));
        (found.into_iter().map(|(switch, _)| switch).collect(), sum)
    }

    /// What the unit's own rules give it, without what it suffers.
    fn own_traits(&self, who: Who) -> Traits {
        let (Matchup { book, game }, mut unit) = (self.matchup, self.unit(who).clone());
        unit.rules.retain(|listed| !book.get(game.edition, listed).is_some_and(Rule::is_suffered));
        traits::own(book, game.edition, &unit, self.unit(who.other()))
    }
}

fn tool_of(rule: &Rule) -> Option<RuleTool> {
    rule.does.iter().find_map(|clause| match clause {
        Clause { aura: Some(_), .. } => Some(RuleTool::Aura),
        Clause { reinforcements: Some(_), .. } => Some(RuleTool::Arrivals),
        _ => (clause.mortal_wounds.is_some() || clause.attrition.is_some()).then_some(RuleTool::Roll),
    })
}
