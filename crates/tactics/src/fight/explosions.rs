//! The Deadly Demises that an attack does not roll itself: those of its own slain, and of models that rose.

use std::collections::{BTreeMap, btree_map::Entry};

use plaguetally_engine::{self as engine, Dice};
use plaguetally_format::{Phase, Problem, Who};
use plaguetally_rulebook::lower::lower;

use super::{Course, Table, activation::Activation, add, pair};

impl Course<'_> {
    /// Removes the models that rose, now that they have struck.
    pub(super) fn bury(&mut self, table: Table, activation: Activation) -> Result<Table, Problem> {
        let (combatant, side) = (&mut self.combatants[activation.who.index()], activation.who.index());
        if combatant.rises_on(activation.round).is_none() {
            return Ok(table);
        }
        let mut buried = Table::new();
        for (mut states, chance) in table {
            let mut state = combatant.state(states[side]).clone();
            for (line, model) in combatant.unit.models.iter().enumerate() {
                let risen = std::mem::take(&mut state.risen[line]);
                state.unrolled[line] += if model.deadly_demise.is_some() { risen } else { 0 };
            }
            states[side] = combatant.id(state);
            add(&mut buried, states, chance);
        }
        self.explode(buried, activation)
    }

    /// Rolls one at a time until none is owed. Each can hurt both units, and set off more.
    pub(super) fn explode(&mut self, mut table: Table, activation: Activation) -> Result<Table, Problem> {
        if table.keys().all(|&states| self.next_to_roll(states).is_none()) {
            return Ok(table);
        }
        let is_close = activation.phase() == Phase::Fight
            || self.fight.plan.distance.is_some_and(|inches| inches <= 6.0);
        let scenarios = Who::BOTH.map(|who| {
            let [mut attacker, defender] =
                [who.other(), who].map(|side| self.unit(activation, side, &|_| true));
            attacker.choices.best_weapons = false;
            self.fight.scenario(activation.phase(), attacker, defender)
        });
        let units = [
            lower(self.book, &scenarios[0])?.battle.defender,
            lower(self.book, &scenarios[1])?.battle.defender,
        ];
        let (mut settled, mut known) = (Table::new(), BTreeMap::new());
        while !table.is_empty() {
            for (mut states, chance) in std::mem::take(&mut table) {
                let Some((who, line)) = self.next_to_roll(states) else {
                    add(&mut settled, states, chance);
                    continue;
                };
                let combatant = &mut self.combatants[who.index()];
                let mut state = combatant.state(states[who.index()]).clone();
                state.unrolled[line] -= 1;
                states[who.index()] = combatant.id(state);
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
            self.combatant(who).state(states[who.index()]).unrolled.iter().position(|&count| count > 0)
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
        let combatant = &mut self.combatants[side];
        let ends = engine::suffer(unit, &combatant.state(id).lost, &wounds.chances(), false, self.meter)?;
        Ok(ends.into_iter().map(|(lost, chance)| (combatant.id(combatant.hurt(id, lost)), chance)).collect())
    }
}
