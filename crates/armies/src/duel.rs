//! A matchup's outcome in both directions, each unit attacking as it stands.

use std::sync::Arc;

use plaguetally_rules::{
    Meter, Problem, Report, Scenario, calculate_with_ranges, calculate_within, idle, limits,
    spread::{Chance, Spread, decimal, mean},
};

use crate::matchup::{Matchup, Who};

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub you: Arc<Strike>,
    pub they: Arc<Strike>,
}

/// One unit's attacks on the other.
#[derive(Debug, PartialEq)]
pub struct Strike {
    pub who: Who,
    pub scenario: Scenario,
    pub report: Report,
    pub slain: Spread,
    pub wounds: Spread,
    /// The engine's steps.
    work: usize,
}

const SHOWN_ELSEWHERE: [&str; 3] = ["no-attacks", "not-modelled", "no-effect"];

impl Duel {
    pub fn new(matchup: &Matchup) -> Result<Self, Problem> {
        Ok(Self { you: Strike::new(matchup, Who::You, true)?, they: Strike::new(matchup, Who::They, true)? })
    }

    /// The outcome after a change that can touch only these sides' attacks. It lacks the ranges of what is possible.
    pub(crate) fn after(&self, matchup: &Matchup, touched: [bool; 2]) -> Result<Self, Problem> {
        let strike = |who: Who, old: &Arc<Strike>| {
            if touched[who.index()] { Strike::new(matchup, who, false) } else { Ok(old.clone()) }
        };
        Ok(Self { you: strike(Who::You, &self.you)?, they: strike(Who::They, &self.they)? })
    }

    pub fn strike(&self, who: Who) -> &Strike {
        who.pick(&*self.you, &*self.they)
    }

    /// Whether it takes so long that calculating it again for every toggle would freeze the page.
    pub fn is_heavy(&self) -> bool {
        self.you.work.max(self.they.work) > limits::WORK / 100
    }

    /// Each warning's message, once.
    pub fn warnings(&self) -> Vec<String> {
        let mut messages: Vec<String> = Vec::new();
        for warning in self
            .you
            .report
            .warnings
            .iter()
            .chain(&self.they.report.warnings)
            .filter(|warning| !SHOWN_ELSEWHERE.contains(&warning.code))
        {
            messages.extend((!messages.contains(&warning.message)).then(|| warning.message.clone()));
        }
        messages
    }
}

impl Strike {
    fn new(matchup: &Matchup, who: Who, with_ranges: bool) -> Result<Arc<Self>, Problem> {
        let scenario = Scenario { explain: true, ..matchup.scenario(who) };
        let meter = Meter::new(limits::WORK);
        let (report, [slain, wounds]) = if with_ranges {
            calculate_with_ranges(&scenario, &meter).map(|(report, ranges)| (report, ranges.map(Some)))?
        } else {
            (calculate_within(&scenario, &meter)?, [None; 2])
        };
        let (slain, wounds) =
            (Spread::new(&report.models_slain, slain), Spread::new(&report.wounds_lost, wounds));
        Ok(Arc::new(Self { who, scenario, report, slain, wounds, work: limits::WORK - meter.left() }))
    }

    pub fn title(&self) -> &'static str {
        self.who.pick("You hit them", "They hit you")
    }

    /// The target's models.
    pub fn models(&self) -> usize {
        self.scenario.defender.model_count() as usize
    }

    pub fn wipe(&self) -> Chance {
        self.slain.at_least(self.models())
    }

    /// A loss whose tiny chance was dropped is still possible if the whole unit can die.
    pub fn unless_possible(&self, chance: Chance) -> Chance {
        if chance == Chance::Impossible && self.wipe() != Chance::Impossible {
            Chance::Some(0.0)
        } else {
            chance
        }
    }

    /// Models slain, or for a lone model the wounds that it loses, with the word for them.
    pub fn headline(&self) -> (&Spread, &'static str) {
        if self.models() == 1 { (&self.wounds, "wounds") } else { (&self.slain, "slain") }
    }

    /// The most that `headline` could count.
    pub fn headline_limit(&self) -> usize {
        if self.models() == 1 { self.target_wounds() } else { self.models() }
    }

    pub fn target_wounds(&self) -> usize {
        self.scenario
            .defender
            .models
            .iter()
            .map(|model| model.count * model.wounds - model.wounds_lost)
            .sum::<i32>() as usize
    }

    /// The average wounds that the attacker loses.
    pub fn back(&self) -> f64 {
        self.report.attackers.iter().map(|attacker| mean(&attacker.wounds_lost)).sum()
    }

    /// Why nothing happens, when the unit has nothing to attack with.
    pub fn why_silent(&self) -> Option<String> {
        let silent = self.wounds.most() == 0 && idle::attack_steps(&self.report).is_empty();
        silent.then(|| idle::no_attacks(&self.scenario, self.who.whose()))
    }

    /// Such as "1.2 slain, wipe 4%".
    pub fn sentence(&self) -> String {
        let (spread, noun) = self.headline();
        format!("{} {noun}, wipe {}", decimal(spread.mean(), 1), self.wipe())
    }
}
