//! How a fight ends.

use std::collections::BTreeMap;

use plaguetally_format::{Problem, Who};
use plaguetally_rulebook::spread::{add_at, bounded};
use serde::{Deserialize, Serialize};

use super::{Course, Table, shock::Morale};
use crate::odds::ShockTest;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LineFate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub survivors: Vec<f64>,
}

impl Course<'_> {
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
            wiped_after: wiped_after.iter().map(|wiped| wiped[who.index()].min(1.0)).collect(),
            ..self.fate(table, who)
        });
        let both = table.iter().filter(|(pair, _)| {
            self.combatants.iter().zip(**pair).all(|(combatant, id)| combatant.is_destroyed(id))
        });
        FightReport {
            yours,
            theirs,
            both_wiped: both.fold(0.0, |sum: f64, (_, chance)| sum + chance).min(1.0),
            charge,
            strikes_first,
            warnings,
        }
    }

    fn fate(&self, table: &Table, who: Who) -> Fate {
        let (combatant, given) = (self.combatant(who), self.fight.unit(who));
        let (morale, mut ends) = (Morale::new(self, who), BTreeMap::<_, f64>::new());
        for (pair, chance) in table {
            *ends.entry((pair[who.index()], morale.threats(pair[who.other().index()]))).or_default() +=
                chance;
        }
        let lines = given.models.iter().map(|model| LineFate { id: model.id.clone(), survivors: Vec::new() });
        let mut fate = Fate { lines: lines.collect(), ..Fate::default() };
        fate.battle_shocked = ShockTest::of(self.book, self.fight.edition, given, given).map(|_| 0.0);
        fate.points_lost = given.models.iter().all(|model| model.points.is_some()).then_some(0.0);
        for ((id, threats), chance) in ends {
            let mut living = vec![0; given.models.len()];
            combatant
                .origins
                .iter()
                .zip(combatant.living(id))
                .for_each(|(&line, count)| living[line] += usize::from(count));
            add_at(&mut fate.survivors, living.iter().sum(), chance);
            let lost =
                |id: usize| combatant.state(id).lost.iter().map(|&lost| usize::from(lost)).sum::<usize>();
            add_at(&mut fate.wounds_lost, lost(id).saturating_sub(lost(0)), chance);
            for ((line, model), count) in fate.lines.iter_mut().zip(&given.models).zip(living) {
                add_at(&mut line.survivors, count, chance);
                let points = model.points.unwrap_or(0.0) * (f64::from(model.count) - count as f64);
                fate.points_lost.iter_mut().for_each(|sum| *sum += chance * points);
            }
            let (is_weak, shocked) = morale.test(id, &threats);
            fate.below_half += chance * f64::from(is_weak);
            fate.battle_shocked.iter_mut().for_each(|sum| *sum += chance * shocked);
        }
        for line in &mut fate.lines {
            line.survivors = bounded(std::mem::take(&mut line.survivors));
        }
        Fate {
            survivors: bounded(fate.survivors),
            wounds_lost: bounded(fate.wounds_lost),
            below_half: fate.below_half.min(1.0),
            battle_shocked: fate.battle_shocked.map(|chance| chance.min(1.0)),
            ..fate
        }
    }
}
