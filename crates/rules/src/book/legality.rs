//! Why a unit could not legally have a rule. An illegal rule still applies, as a what-if.

use super::{DEATH_GUARD, Detachment, Need, Rule, find};
use crate::{Edition, Flag, Phase, Unit};

/// Empty when the rule is legal, beside the other rules that the unit lists.
pub fn objections(rule: &Rule, unit: &Unit, edition: Edition, phase: Phase) -> Vec<String> {
    let mut objections: Vec<String> = rule.needs.iter().filter_map(|need| need.unmet(unit)).collect();
    let listed = unit.rules.iter().chain(unit.models.iter().flat_map(|model| &model.rules));
    let others = || listed.clone().filter_map(|id| find(edition, id)).filter(|other| other.name != rule.name);

    if let Some(own) = rule.detachment() {
        let chosen: Vec<Detachment> = unit.detachments.iter().filter_map(|id| Detachment::find(id)).collect();
        let clashes =
            |other: &&Rule| other.detachment().is_some_and(|other| !Detachment::fit(edition, &[own, other]));
        if unit.faction.as_deref().is_some_and(|faction| faction != DEATH_GUARD) {
            objections.push("needs a Death Guard unit".into());
        } else if !chosen.is_empty() && !chosen.contains(&own) {
            objections.push(format!("belongs to {}", own.name()));
        } else if let Some(other) = others().find(clashes).filter(|_| chosen.is_empty()) {
            objections.push(format!("belongs to another detachment than {}", other.name));
        }
    }
    let is_played =
        |rule: &Rule| rule.command_points().is_some() && rule.timing.allows(phase, unit.is(Flag::Overwatch));
    if edition == Edition::Eleventh && is_played(rule) && others().any(is_played) {
        objections.push("one stratagem per unit in a phase".into());
    }
    objections
}

impl Need {
    fn unmet(self, unit: &Unit) -> Option<String> {
        match self {
            Self::Attached => (!unit.is_attached()).then(|| "needs an Attached unit".into()),
            Self::Keyword(any) => (!any.iter().any(|keyword| unit.has_keyword(keyword)))
                .then(|| format!("needs the {} keyword", any.join(" or "))),
        }
    }
}
