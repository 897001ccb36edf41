//! How a fight ends.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Brawl, Table,
    act::{Act, Deed},
    party::reduced,
};
use crate::{Edition, Phase, Problem, Unit, Who, lower::lower, odds::Nerve, spread::add_at};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FightReport {
    pub yours: Fate,
    pub theirs: Fate,
    /// The chance that both units are destroyed.
    pub both_wiped: f64,
    /// The chance of the charge roll; 1 if there is none. A failed charge ends the fight.
    pub charge: f64,
    /// In the first round, as the units stand.
    pub strikes_first: Who,
    pub warnings: Vec<Problem>,
}

/// In a list of chances, entry `k` is the chance of exactly `k`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fate {
    pub wiped: f64,
    /// The same, by the end of each round.
    pub wiped_after: Vec<f64>,
    pub survivors: Vec<f64>,
    /// The wounds that the unit is down by, counted from its start.
    pub wounds_lost: Vec<f64>,
    pub lines: Vec<LineFate>,
    /// The chance that it lives but is weak enough to test: below half strength, or in 11th edition at half.
    pub below_half: f64,
    /// The chance that it then fails its next Battle-shock test. It needs a `leadership`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battle_shocked: Option<f64>,
    /// The average for its slain models. It needs `points` on every line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_lost: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LineFate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub survivors: Vec<f64>,
}

impl Brawl<'_> {
    pub(super) fn report(
        &self,
        table: &Table,
        strikes_first: Who,
        charge: f64,
        wiped_after: &[[f64; 2]],
        warnings: Vec<Problem>,
    ) -> FightReport {
        let [yours, theirs] = Who::BOTH.map(|who| Fate {
            wiped: self.wiped(table, who),
            wiped_after: wiped_after.iter().map(|wiped| wiped[who.index()]).collect(),
            ..self.fate(table, who)
        });
        let both = table
            .iter()
            .filter(|(pair, _)| self.parties.iter().zip(**pair).all(|(party, id)| party.is_destroyed(id)));
        FightReport {
            yours,
            theirs,
            both_wiped: both.fold(0.0, |sum, (_, chance)| sum + chance),
            charge,
            strikes_first,
            warnings,
        }
    }

    fn fate(&self, table: &Table, who: Who) -> Fate {
        let (party, given) = (self.party(who), self.fight.unit(who));
        // Of the enemy, only its rules that shake nerves matter, and they last as long as their bearers.
        let enemy = self.party(who.other());
        let bearers: Vec<bool> = enemy
            .unit
            .models
            .iter()
            .map(|model| model.rules.iter().any(|id| DREAD.contains(&&**id)))
            .collect();
        let mut ends = BTreeMap::<_, f64>::new();
        for (pair, chance) in table {
            let living = enemy.living(pair[who.other().index()]).zip(&bearers);
            let mut present: Vec<bool> = living.map(|(count, &bears)| count > 0 && bears).collect();
            present.push(enemy.is_destroyed(pair[who.other().index()]));
            *ends.entry((pair[who.index()], present)).or_default() += chance;
        }
        let lines = given.models.iter().map(|model| LineFate { id: model.id.clone(), survivors: Vec::new() });
        let mut fate = Fate { lines: lines.collect(), ..Fate::default() };
        fate.battle_shocked = Nerve::of(given, given).map(|_| 0.0);
        fate.points_lost = given.models.iter().all(|model| model.points.is_some()).then_some(0.0);
        let (mut own, enemy) = (stripped(&party.unit), stripped(&enemy.unit));
        own.rules.extend(self.inflicted_at_end(who));
        for ((id, present), chance) in ends {
            let mut living = vec![0; given.models.len()];
            party
                .origins
                .iter()
                .zip(party.living(id))
                .for_each(|(&line, count)| living[line] += usize::from(count));
            add_at(&mut fate.survivors, living.iter().sum(), chance);
            let lost = |id: usize| party.state(id).lost.iter().map(|&lost| usize::from(lost)).sum::<usize>();
            add_at(&mut fate.wounds_lost, lost(id).saturating_sub(lost(0)), chance);
            for ((line, model), count) in fate.lines.iter_mut().zip(&given.models).zip(living) {
                add_at(&mut line.survivors, count, chance);
                let points = model.points.unwrap_or(0.0) * (f64::from(model.count) - count as f64);
                fate.points_lost.iter_mut().for_each(|sum| *sum += chance * points);
            }
            let mut near = reduced(&enemy, present.iter().map(|&bears| bears.into()));
            near.rules.retain(|_| present.last() == Some(&false));
            let (is_weak, shocked) = self.shock(who, id, &reduced(&own, party.living(id)), &near);
            fate.below_half += chance * f64::from(is_weak);
            fate.battle_shocked.iter_mut().for_each(|sum| *sum += chance * shocked);
        }
        fate
    }

    /// The ids of what the enemy's rules still put on this unit in its next Command phase.
    fn inflicted_at_end(&self, who: Who) -> Vec<String> {
        let plan = self.fight.plan;
        let round = plan.rounds + i32::from((plan.rounds % 2 == 0) != (who == plan.active()));
        let act = Act { who: who.other(), deed: Deed::StrikeFirst, round };
        let [mut enemy, own] = [who.other(), who].map(|side| self.unit(act, side, &|_| true));
        enemy.choices.best_weapons = false;
        let scenario = self.fight.scenario(Phase::Fight, enemy, own);
        lower(&scenario).iter().flat_map(|lowered| &lowered.lasting).map(|[_, rule]| rule.id()).collect()
    }

    /// Whether the survivors are weak enough to test, and the chance that they are Battle-shocked.
    fn shock(&self, who: Who, id: usize, survivors: &Unit, enemy: &Unit) -> (bool, f64) {
        let party = self.party(who);
        let (mut is_weak, mut holds) = (false, 1.0);
        for (left, full) in strengths(&party.unit, &party.state(id).lost, survivors) {
            let weak = 2 * left < full || (2 * left == full && self.fight.edition == Edition::Eleventh);
            let (tolls, knells) =
                (enemy.has_rule(DREAD[1]) && left < full, enemy.has_rule(DREAD[2]) && left < full);
            if let Some(mut nerve) = Nerve::of(survivors, enemy).filter(|_| weak || tolls || knells) {
                nerve.modifier -= i32::from(knells) + i32::from(tolls && survivors.has_keyword("psyker"));
                holds *= nerve.passes();
            }
            is_weak |= weak;
        }
        (is_weak, 1.0 - holds)
    }
}

/// An enemy's rules that worsen or force a Battle-shock test.
const DREAD: [&str; 3] = ["icon-of-despair", "tocsin-of-misery", "entropic-knell"];

/// Weapons play no part here, and are slow to copy.
fn stripped(unit: &Unit) -> Unit {
    let mut unit = unit.clone();
    unit.models.iter_mut().for_each(|model| model.weapons.clear());
    unit
}

/// What is left of each unit that the survivors make, and its Starting Strength: in models, or for a unit of
/// one in wounds. Leaders without bodyguards, and bodyguards without leaders, return to their own.
fn strengths(unit: &Unit, lost: &[u16], survivors: &Unit) -> Vec<(i32, i32)> {
    let leaders = if unit.is_attached() && !survivors.is_attached() { unit.characters() } else { 0 };
    let full = unit.starting_strength.unwrap_or(1) - leaders;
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
