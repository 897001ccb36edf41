//! Every legal combination of stratagems, ranked.

use serde::Serialize;

use super::{Advising, Score};
use crate::{
    Edition, Flag, Goal, HeldFor, Hold, Phase, Problem, Question, Unit, Who,
    book::{self, Action, COMMAND_REROLL, Detachment, Rule, Timing},
    lower::settle_weapons,
    ordering::{SAME, beats},
};

/// Calculations, after which larger combinations are not tried.
const MOST_TRIED: usize = 1500;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Purchase {
    /// The stratagems' ids.
    pub rules: Vec<String>,
    /// With `command-re-roll`: the best roll to hold it for, as `choices.command_reroll` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command_reroll: Option<Hold>,
    pub cp: i32,
    pub score: Score,
    /// Over the baseline: in chance, or for `damage` in wounds.
    pub gain: f64,
    pub gain_per_cp: f64,
    /// A part of this combination does as well.
    pub wasteful: bool,
}

/// The stratagems that your unit could buy alone, and that bear on the goal.
pub fn candidates(question: &Question) -> Vec<&'static Rule> {
    let Question { edition, phase, goal, plan, .. } = *question;
    let bare = question.yours.without_stratagems();
    let (defends, overwatch) = (goal == Goal::Survive, bare.is(Flag::Overwatch));
    let faces_overwatch = defends && phase == Phase::Shooting && question.theirs.is(Flag::Overwatch);
    // In 11th edition Heroic Intervention is the unit's one stratagem for the Charge phase.
    let charged = plan.map_or(bare.is(Flag::Charged), |plan| {
        plan.charges(Who::You) && !(edition == Edition::Eleventh && plan.intervenes(Who::You))
    });
    let bears = |action: Action| match action {
        Action::OutOfPhase => false,
        _ if plan.is_some() => true,
        Action::CommandReroll | Action::Inflict(_) => true,
        Action::Defence(_) | Action::Grant(_) | Action::Detonate => defends,
        action => !defends && !action.shapes_fight(),
    };
    let rules = book::rules(edition).filter(|rule| {
        rule.command_points().is_some()
            && rule.is_in_mode(question.boarding_actions)
            && rule.timing.allows(phase, overwatch && !defends)
            && (rule.timing != Timing::Charge || charged)
            && rule.timing != Timing::FallBack
            && !(faces_overwatch && rule.is_barred_in_overwatch())
            && rule.actions().any(bears)
            && book::objections(rule, &bare, edition, phase)
                .iter()
                .all(|why| rule.has_id(COMMAND_REROLL) && why == book::ONE_STRATAGEM)
    });
    rules.collect()
}

pub(super) fn rank(
    question: &Advising<'_>,
    not_exhaustive: &mut Vec<&'static str>,
    progress: &mut dyn FnMut(f64),
) -> Result<(Score, Vec<Purchase>), Problem> {
    let (goal, bare) = (question.goal, question.yours.without_stratagems());
    let (baseline, holds) = (question.score(&bare)?, holds(question, &bare)?);
    let combinations = combinations(question, &bare, holds.len(), not_exhaustive);
    let mut purchases: Vec<Purchase> = Vec::new();
    for (index, rules) in combinations.iter().enumerate() {
        progress(index as f64 / combinations.len() as f64);
        let ids: Vec<String> = rules.iter().map(|rule| rule.id()).collect();
        let rerolls = ids.iter().any(|id| id == COMMAND_REROLL);
        let mut best: Option<(Score, Option<Hold>)> = None;
        for hold in if rerolls { holds.iter().cloned().map(Some).collect() } else { vec![None] } {
            let unit = bare.buying(&ids, hold.clone());
            if !question.budget.is_spent()
                && rules
                    .iter()
                    .all(|rule| book::objections(rule, &unit, question.edition, question.phase).is_empty())
            {
                let score = question.score(&unit)?;
                if best.as_ref().is_none_or(|(best, _)| beats(goal.rank(score), goal.rank(*best))) {
                    best = Some((score, hold));
                }
            }
        }
        let Some((score, command_reroll)) = best else { continue };
        let parts = purchases.iter().filter(|part| part.rules.iter().all(|id| ids.contains(id)));
        let wasteful = parts
            .map(|part| part.score)
            .chain([baseline])
            .any(|part| !beats(goal.rank(score), goal.rank(part)));
        let (cp, gain) = (cost(rules), goal.rank(score)[0] - goal.rank(baseline)[0]);
        let gain = if gain.abs() < SAME { 0.0 } else { gain };
        let rank = |score, cp: i32| [goal.rank(score)[0], goal.rank(score)[1], -f64::from(cp)];
        let place = purchases.iter().position(|other| beats(rank(score, cp), rank(other.score, other.cp)));
        let purchase = Purchase {
            rules: ids,
            command_reroll,
            cp,
            score,
            gain,
            gain_per_cp: gain / f64::from(cp),
            wasteful,
        };
        purchases.insert(place.unwrap_or(purchases.len()), purchase);
    }
    not_exhaustive.extend((question.budget.is_spent() && not_exhaustive.is_empty()).then_some("purchases"));
    Ok((baseline, purchases))
}

fn cost(rules: &[&Rule]) -> i32 {
    rules.iter().filter_map(|rule| rule.command_points()).map(i32::from).sum()
}

/// Smallest first. Command Re-roll's own legality waits until its roll is known.
fn combinations(
    question: &Question,
    bare: &Unit,
    holds: usize,
    not_exhaustive: &mut Vec<&'static str>,
) -> Vec<Vec<&'static Rule>> {
    let mut offered = candidates(question);
    offered.retain(|rule| !question.without.iter().any(|id| rule.has_id(id)));
    let is_legal = |rules: &[&'static Rule]| {
        let others: Vec<&Rule> = rules.iter().copied().filter(|rule| !rule.has_id(COMMAND_REROLL)).collect();
        let unit = bare.buying(&others.iter().map(|rule| rule.id()).collect::<Vec<_>>(), None);
        cost(rules) <= question.cp
            && Detachment::fit(
                question.edition,
                &rules.iter().filter_map(|rule| rule.detachment()).collect::<Vec<_>>(),
            )
            && others
                .iter()
                .all(|rule| book::objections(rule, &unit, question.edition, question.phase).is_empty())
    };
    // Each with the first of the offered rules that could still join it.
    let (mut found, mut next, mut tries) = (vec![(Vec::new(), 0)], 0, 0);
    while let Some((rules, from)) = found.get(next).cloned() {
        next += 1;
        for (index, &rule) in offered.iter().enumerate().skip(from) {
            let rules = [&rules[..], &[rule]].concat();
            if is_legal(&rules) {
                tries += if rules.iter().any(|rule| rule.has_id(COMMAND_REROLL)) { holds } else { 1 };
                if tries > MOST_TRIED && rules.len() > 1 {
                    not_exhaustive.push("purchases");
                    return found.into_iter().skip(1).map(|(rules, _)| rules).collect();
                }
                found.push((rules, index + 1));
            }
        }
    }
    found.into_iter().skip(1).map(|(rules, _)| rules).collect()
}

/// Each kind of roll, for any weapon and then for each one in use.
fn holds(question: &Question, bare: &Unit) -> Result<Vec<Hold>, Problem> {
    let mut holds = Vec::new();
    let (whole, defends) = (question.plan.is_some(), question.goal == Goal::Survive);
    let attacks = [HeldFor::Wound, HeldFor::Hit, HeldFor::Damage, HeldFor::Attacks];
    let sides = [
        (whole || !defends, bare, &question.theirs, &attacks[..]),
        (whole || defends, &question.theirs, bare, &[HeldFor::Save]),
    ];
    for (_, attacker, target, rolls) in sides.into_iter().filter(|side| side.0) {
        let settled = settle_weapons(&question.scenario(attacker, target))?;
        for &roll in rolls {
            let in_use = || settled.attackers[0].weapons_in(question.phase);
            let mut names: Vec<Option<String>> = Vec::new();
            for weapon in in_use() {
                let is_rolled = match roll {
                    HeldFor::Attacks => weapon.attacks.0.is_random(),
                    HeldFor::Hit => weapon.skill.is_some(),
                    HeldFor::Damage => weapon.damage.0.is_random(),
                    HeldFor::Wound | HeldFor::Save => true,
                };
                names.extend((is_rolled && !names.contains(&weapon.name)).then(|| weapon.name.clone()));
            }
            holds.extend((!names.is_empty()).then_some(Hold { roll, weapon: None }));
            let is_choice = names.len() > 1;
            holds.extend(
                names
                    .into_iter()
                    .filter(|name| is_choice && name.is_some())
                    .map(|weapon| Hold { roll, weapon }),
            );
        }
    }
    Ok(holds)
}

#[doc(hidden)]
impl Unit {
    /// Overwatch stays, as it says which attacks these are.
    pub fn without_stratagems(&self) -> Self {
        let mut unit = self.clone();
        let stays = |id: &String| {
            id == "overwatch" || !book::all().any(|rule| rule.command_points().is_some() && rule.has_id(id))
        };
        unit.rules.retain(stays);
        unit.models.iter_mut().for_each(|model| model.rules.retain(stays));
        unit.choices.command_reroll = Hold::default();
        unit
    }

    pub fn buying(&self, ids: &[String], hold: Option<Hold>) -> Self {
        let mut unit = self.clone();
        unit.rules.extend_from_slice(ids);
        unit.choices.command_reroll = hold.unwrap_or_default();
        unit
    }
}
