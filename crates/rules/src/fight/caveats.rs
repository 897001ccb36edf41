//! What a fight leaves out, or takes for granted.

use crate::{
    Edition, Fight, Flag, Phase, Problem, Unit, Who,
    book::{self, Action, Count, ONE_STRATAGEM, Place, Rule, Timing},
    lower::lower,
};

/// Checks both units, and gathers what either direction would warn of.
pub fn warnings(fight: &Fight) -> Result<Vec<Problem>, Problem> {
    let (mut warnings, plan) = (Vec::<Problem>::new(), fight.plan);
    for who in Who::BOTH {
        let shoots = if who == plan.opener { plan.shoot_first } else { plan.overwatch };
        for phase in [Phase::Fight].into_iter().chain(shoots.then_some(Phase::Shooting)) {
            let mut attacker = Unit { phase: None, ..fight.unit(who).clone() };
            attacker.choices.best_weapons = false;
            attacker.situation.retain(|&flag| !matches!(flag, Flag::Engaged | Flag::Overwatch));
            let scenario = fight.scenario(phase, attacker, fight.unit(who.other()).clone());
            for warning in lower(&scenario).map_err(|problem| problem.between(who))?.warnings {
                if warning.code != "no-effect"
                    && warning.code != "between-phases"
                    && warnings
                        .iter()
                        .all(|known| known.message != warning.message || warning.code == "no-attacks")
                {
                    warnings.push(warning.between(who));
                }
            }
        }
        warnings.extend(of_unit(fight, who));
    }
    Ok(warnings)
}

fn of_unit(fight: &Fight, who: Who) -> Vec<Problem> {
    let unit = fight.unit(who);
    let rules = book::rules(fight.edition).filter(|rule| rule.is_listed_by(unit));
    let path = who.pick("yours.rules", "theirs.rules");
    let mut notes: Vec<Problem> = rules
        .filter_map(|rule| {
            of_rule(fight, who, rule)
                .map(|(code, why)| Problem::new(code, path, format!("{} {why}", rule.name)))
        })
        .collect();
    let is_tank = unit.has_keyword("vehicle") && !unit.has_keyword("walker");
    if is_tank && fight.edition == Edition::Tenth && fight.plan.intervenes(who) {
        let message = "Heroic Intervention is a what-if: a Vehicle must be a Walker";
        notes.push(Problem::new("what-if", "plan.opening", message));
    }
    notes
}

/// A warning's code, and what follows the rule's name in it.
fn of_rule(fight: &Fight, who: Who, rule: &Rule) -> Option<(&'static str, String)> {
    let (plan, eleventh) = (fight.plan, fight.edition == Edition::Eleventh);
    let interrupts = rule.actions().any(|action| action == Action::Interrupt);
    let leeches =
        rule.actions().any(|action| matches!(action, Action::Mortal(roll) if roll.dice == Count::WoundsLost));
    let (code, why) = match rule.timing {
        _ if interrupts && eleventh && who == plan.active() => {
            ("no-effect", "does nothing in its own player's turn")
        }
        _ if interrupts => ("what-if", "is taken to follow another enemy unit's attacks, elsewhere"),
        _ if rule.place == Place::Recovery => {
            ("not-modelled", "is not modelled, so nothing that it would restore is counted")
        }
        _ if !plan.reaches(rule) => ("no-effect", "does nothing across this gap"),
        _ if leeches => {
            ("not-modelled", "deals its damage, but its healing is not modelled in a whole fight")
        }
        Timing::FallBack => ("no-effect", "does nothing, as no one Falls Back"),
        Timing::Charge if eleventh && plan.intervenes(who) && !rule.clauses.is_empty() => {
            return Some(("what-if", format!("is a what-if beside Heroic Intervention: {ONE_STRATAGEM}")));
        }
        _ => return None,
    };
    Some((code, why.into()))
}
