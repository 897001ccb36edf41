//! Why a unit could not legally have a rule. An illegal rule still applies, as a what-if.

use super::{
    COMMAND_REROLL, DEATH_GUARD, Detachment, Kind, Need, PLAGUE_LEGIONS, Rule, Scope, Source, Timing, find,
    rule::DAEMONS,
};
use crate::{Edition, Flag, HeldFor, Model, Phase, Unit};

pub const ONE_STRATAGEM: &str = "one stratagem per unit in a phase";

/// Empty when the rule is legal, beside the other rules that the unit lists.
pub fn objections(rule: &Rule, unit: &Unit, edition: Edition, phase: Phase) -> Vec<String> {
    let mut objections = rule.unmet_needs(unit);
    for need in rule.needs.iter().filter(|_| phase == Phase::Shooting) {
        let why = match *need {
            Need::Unless(flag) if !unit.is(flag) => continue,
            Need::Unless(Flag::Indirect) => "needs a visible target",
            Need::Unless(Flag::Advanced) => "not after Advancing",
            Need::Unless(_) => "not while engaged",
            _ => continue,
        };
        objections.push(why.into());
    }
    let others = || unit.rule_ids().filter_map(|id| find(edition, id)).filter(|other| *other != rule);
    let is_ours =
        rule.detachment().is_some() || (rule.source() == Source::Datasheets && rule.kind != Kind::Ability);
    let is_foreign = unit.faction.as_deref().is_some_and(|faction| faction != DEATH_GUARD);
    let is_barred_daemon = rule.detachment().is_some()
        && !rule.remote
        && !rule.needs.contains(&DAEMONS)
        && unit.has_keyword(PLAGUE_LEGIONS);

    if is_ours && (is_foreign || is_barred_daemon) {
        objections.push("needs a Death Guard unit".into());
    } else if let Some(own) = rule.detachment() {
        let chosen: Vec<Detachment> = unit.detachments.iter().filter_map(|id| Detachment::find(id)).collect();
        let clashes =
            |other: &&Rule| other.detachment().is_some_and(|other| !Detachment::fit(edition, &[own, other]));
        if chosen.is_empty() {
            objections.extend(
                others()
                    .find(clashes)
                    .map(|other| format!("belongs to another detachment than {}", other.name)),
            );
        } else if !chosen.contains(&own) {
            objections.push(format!("belongs to {}", own.name()));
        } else if !Detachment::fit(edition, &chosen) {
            objections.push("the army has too many detachments".into());
        }
    }
    // In shooting, a unit attacks and is attacked in different phases.
    let reacts = |rule: &Rule| match rule.has_id(COMMAND_REROLL) {
        true => unit.choices.command_reroll.roll == HeldFor::Save,
        false => matches!(rule.timing, Timing::Targeted | Timing::TargetedShooting),
    };
    let same_phase =
        |other: &Rule| other.fills(phase) && (phase == Phase::Fight || reacts(other) == reacts(rule));
    let overwatch =
        phase == Phase::Shooting && unit.is(Flag::Overwatch) && rule.has_id(COMMAND_REROLL) && !reacts(rule);
    if edition == Edition::Eleventh && rule.fills(phase) && (overwatch || others().any(same_phase)) {
        objections.push(ONE_STRATAGEM.into());
    }
    if rule.is_borne() && others().any(Rule::is_borne) {
        objections.push("one enhancement per unit".into());
    }
    objections
}

impl Rule {
    pub fn unmet_needs(&self, unit: &Unit) -> Vec<String> {
        let unmet = self.needs.iter().filter_map(|need| {
            let has = |keyword: &str| unit.has_keyword(keyword);
            match *need {
                Need::Attached => (!unit.is_attached()).then(|| "needs an Attached unit".into()),
                Need::TwoCharacters => (unit.characters() < 2).then(|| "needs two characters".into()),
                Need::Wounded => unit
                    .models
                    .iter()
                    .all(|model| model.wounds_lost == 0)
                    .then(|| "needs a wounded model".into()),
                Need::Keyword(any) => {
                    (!any.iter().any(|keyword| has(keyword))).then(|| format!("needs {}", any.join(" or ")))
                }
                // For an enhancement, one character who may bear it is enough.
                Need::Not(keyword) => (has(keyword) && !(self.is_borne() && self.bearer(unit).is_some()))
                    .then(|| format!("not for {keyword}")),
                Need::Unless(_) => None,
            }
        });
        unmet.collect()
    }

    /// Whether the unit, or one of its lines, lists it.
    pub fn is_listed_by(&self, unit: &Unit) -> bool {
        unit.rule_ids().any(|id| self.has_id(id))
    }

    /// Whether one of the unit's own characters bears it.
    pub fn is_borne(&self) -> bool {
        matches!(self.kind, Kind::Enhancement(_)) && !self.remote && !self.upgrade
    }

    /// For an ability that passes between leaders and bodyguards, whether the leaders are the ones who have it.
    pub fn is_leaders(&self) -> Option<bool> {
        self.clauses.iter().find_map(|clause| match clause.scope {
            Scope::Leading => Some(true),
            Scope::Leaders => Some(false),
            _ => None,
        })
    }

    /// The first character line that could bear the rule.
    pub fn bearer(&self, unit: &Unit) -> Option<usize> {
        let suits = |model: &Model, need: &Need| match *need {
            Need::Keyword(any) => any.iter().any(|keyword| unit.model_has(model, keyword)),
            Need::Not(keyword) => !unit.model_has(model, keyword),
            _ => true,
        };
        // A need that only the bodyguards meet is about them, not about the bearer.
        let characters = || unit.models.iter().filter(|model| model.character);
        let about_bearer =
            |need: &&Need| matches!(need, Need::Not(_)) || characters().any(|model| suits(model, need));
        unit.models.iter().position(|model| {
            model.character && self.needs.iter().filter(about_bearer).all(|need| suits(model, need))
        })
    }
}
