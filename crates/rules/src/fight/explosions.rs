//! The Deadly Demises that an attack does not roll itself: those of its own slain, and of models that rose.

use std::collections::{BTreeMap, btree_map::Entry};

use plaguetally_engine::{self as engine, Dice};

use super::{Brawl, Table, act::Act, add, pair};
use crate::{Phase, Problem, Who, lower::lower};

impl Brawl<'_> {
    /// Removes the models that rose, now that they have struck.
    pub(super) fn bury(&mut self, table: Table, act: Act) -> Result<Table, Problem> {
        let (party, side) = (&mut self.parties[act.who.index()], act.who.index());
        if party.rises_on(act.round).is_none() {
            return Ok(table);
        }
        let mut buried = Table::new();
        for (mut states, chance) in table {
            let mut state = party.state(states[side]).clone();
            for (line, model) in party.unit.models.iter().enumerate() {
                let risen = std::mem::take(&mut state.risen[line]);
                state.unrolled[line] += if model.deadly_demise.is_some() { risen } else { 0 };
            }
            states[side] = party.id(state);
            add(&mut buried, states, chance);
        }
        self.explode(buried, act)
    }

    /// Rolls one at a time until none is owed. Each can hurt both units, and set off more.
    pub(super) fn explode(&mut self, mut table: Table, act: Act) -> Result<Table, Problem> {
        if table.keys().all(|&states| self.next_to_roll(states).is_none()) {
            return Ok(table);
        }
        let is_close =
            act.phase() == Phase::Fight || self.fight.plan.distance.is_some_and(|inches| inches <= 6.0);
        let scenarios = Who::BOTH.map(|who| {
            let [mut attacker, defender] = [who.other(), who].map(|side| self.unit(act, side, &|_| true));
            attacker.choices.best_weapons = false;
            self.fight.scenario(act.phase(), attacker, defender)
        });
        let units = [lower(&scenarios[0])?.battle.defender, lower(&scenarios[1])?.battle.defender];
        let (mut settled, mut known) = (Table::new(), BTreeMap::new());
        while !table.is_empty() {
            for (mut states, chance) in std::mem::take(&mut table) {
                let Some((who, line)) = self.next_to_roll(states) else {
                    add(&mut settled, states, chance);
                    continue;
                };
                let party = &mut self.parties[who.index()];
                let mut state = party.state(states[who.index()]).clone();
                state.unrolled[line] -= 1;
                states[who.index()] = party.id(state);
                let demise = units[who.index()].lines[line].demise;
                let explodes = demise.map_or(0.0, |demise| f64::from(7 - demise.on) / 6.0);
                add(&mut table, states, chance * (1.0 - explodes));
                let keys =
                    [who, who.other()].map(|side| (side.index(), states[side.index()], who.index(), line));
                for key @ (side, id, source, _) in keys {
                    if let Entry::Vacant(entry) = known.entry(key) {
                        let dice =
                            demise.filter(|_| is_close || side == source).map(|demise| demise.mortal_wounds);
                        entry.insert(self.suffer(&units[side], side, id, dice.unwrap_or_default())?);
                    }
                }
                let [own, other] = keys.map(|key| &known[&key]);
                self.meter.spend(200 * own.len() * other.len())?;
                for &(own, share) in own {
                    other.iter().for_each(|&(other, part)| {
                        add(&mut table, pair(who, own, other), chance * explodes * share * part)
                    });
                }
            }
        }
        Ok(settled)
    }

    fn next_to_roll(&self, states: [usize; 2]) -> Option<(Who, usize)> {
        let owing = |who: Who| {
            self.party(who).state(states[who.index()]).unrolled.iter().position(|&count| count > 0)
        };
        Who::BOTH.into_iter().find_map(|who| Some((who, owing(who)?)))
    }

    fn suffer(
        &mut self,
        unit: &engine::Unit<'_>,
        side: usize,
        id: usize,
        wounds: Dice,
    ) -> Result<Vec<(usize, f64)>, Problem> {
        let party = &mut self.parties[side];
        let ends = engine::suffer(unit, &party.state(id).lost, &wounds.chances(), false, self.meter)?;
        Ok(ends.into_iter().map(|(lost, chance)| (party.id(party.hurt(id, lost)), chance)).collect())
    }
}
