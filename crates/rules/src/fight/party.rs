//! One side of a fight, and the states that it can be in.

use std::collections::BTreeMap;

use crate::{
    Edition, Model, Problem, Unit, Who,
    book::{self, Action, Kind, Place, Rule, Scope},
};

/// Each list has an entry for each line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub lost: Vec<u16>,
    /// Slain models that will still strike.
    pub risen: Vec<u16>,
    /// Slain models whose Deadly Demise is still to be rolled.
    pub unrolled: Vec<u16>,
}

pub struct Party {
    edition: Edition,
    /// Every character has a line of its own here, and bears its own rules.
    pub unit: Unit,
    /// For each of those lines, the one that it came from.
    pub origins: Vec<usize>,
    /// The rules that shape a fight, each with the line that bears it.
    shapers: Vec<(&'static Rule, Option<usize>)>,
    states: Vec<State>,
    ids: BTreeMap<State, usize>,
}

impl Party {
    /// State 0 is the unit as given.
    pub fn new(edition: Edition, given: &Unit) -> Self {
        let mut unit =
            Unit { models: Vec::new(), phase: None, distance: None, armoury: Vec::new(), ..given.clone() };
        unit.starting_strength.get_or_insert(given.model_count());
        let mut origins = Vec::new();
        for (line, model) in given.models.iter().enumerate() {
            let (copies, count) =
                if model.character || model.damaged.is_some() { (model.count, 1) } else { (1, model.count) };
            unit.models.extend((0..copies).map(|_| Model { count, ..model.clone() }));
            origins.resize(unit.models.len(), line);
        }
        // Listed on the unit, a bearer's rule would pass to another character when he fell.
        for id in std::mem::take(&mut unit.rules) {
            let is_personal = |rule: &&Rule| {
                rule.is_borne() || rule.clauses.iter().any(|clause| clause.scope == Scope::Bearer)
            };
            match book::find(edition, &id).filter(is_personal).and_then(|rule| rule.bearer(&unit)) {
                Some(line) => unit.models[line].rules.push(id),
                None => unit.rules.push(id),
            }
        }
        let on_lines = unit
            .models
            .iter()
            .enumerate()
            .flat_map(|(line, model)| model.rules.iter().map(move |id| (id, Some(line))));
        let listed = unit.rules.iter().map(|id| (id, None)).chain(on_lines);
        let shapers = listed.filter_map(|(id, line)| Some((book::find(edition, id)?, line)));
        let shapers = shapers.filter(|(rule, _)| rule.actions().any(Action::shapes_fight)).collect();
        let (lost, none) =
            (unit.models.iter().map(|model| model.wounds_lost as u16).collect(), vec![0; origins.len()]);
        let mut party = Self { edition, unit, origins, shapers, states: Vec::new(), ids: BTreeMap::new() };
        party.id(State { lost, risen: none.clone(), unrolled: none });
        party
    }

    pub fn id(&mut self, state: State) -> usize {
        *self.ids.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    pub fn state(&self, id: usize) -> &State {
        &self.states[id]
    }

    pub fn wounds(&self) -> usize {
        self.unit.models.iter().map(|model| (model.count * model.wounds) as usize).sum()
    }

    pub fn slain(&self, lost: &[u16], line: usize) -> u16 {
        lost[line] / self.unit.models[line].wounds as u16
    }

    /// The living models of each line.
    pub fn living(&self, id: usize) -> impl Iterator<Item = u16> + Clone {
        let lines = self.unit.models.iter().zip(&self.states[id].lost);
        lines.map(|(model, lost)| model.count as u16 - lost / model.wounds as u16)
    }

    pub fn is_destroyed(&self, id: usize) -> bool {
        self.living(id).all(|count| count == 0)
    }

    /// The state with these wounds missing instead. The newly slain owe their Deadly Demise.
    pub fn hurt(&self, id: usize, lost: Vec<u16>) -> State {
        let mut state = State { lost, ..self.states[id].clone() };
        for line in (0..state.lost.len()).filter(|&line| self.unit.models[line].deadly_demise.is_some()) {
            state.unrolled[line] += self.slain(&state.lost, line) - self.slain(&self.states[id].lost, line);
        }
        state
    }

    /// The unit in a round. What is bought, chosen or lent counts in the first turn only.
    pub fn in_round(&self, round: i32, keeps: &dyn Fn(&Rule) -> bool) -> Unit {
        let mut unit = self.unit.clone();
        let stays =
            |id: &String| book::find(self.edition, id).is_some_and(|rule| lasts(rule, round) && keeps(rule));
        unit.rules.retain(stays);
        for model in &mut unit.models {
            model.rules.retain(stays);
            model.weapons.iter_mut().for_each(|weapon| weapon.rules.retain(stays));
        }
        unit
    }

    pub fn does(&self, id: usize, round: i32, action: Action) -> bool {
        let living = || self.living(id).enumerate().filter(|&(_, count)| count > 0).map(|(line, _)| line);
        self.clauses(round).filter(|&(own, ..)| own == action).any(|(_, scope, bearer)| {
            match (bearer, scope) {
                (None, _) => true,
                (_, Scope::EveryModel) => living()
                    .all(|line| self.clauses(round).any(|clause| clause == (action, scope, Some(line)))),
                (Some(bearer), _) => living().any(|line| line == bearer),
            }
        })
    }

    /// The roll on which slain models still strike.
    pub fn rises_on(&self, round: i32) -> Option<u8> {
        self.clauses(round)
            .filter_map(
                |(action, ..)| if let Action::FightsOnDeath(roll) = action { Some(roll) } else { None },
            )
            .min()
    }

    /// The state once a phase is over.
    pub fn healed(&mut self, id: usize, round: i32) -> usize {
        let mut healed = None;
        for (_, scope, bearer) in self.clauses(round).filter(|&(action, ..)| action == Action::Regenerate) {
            let state = healed.get_or_insert_with(|| self.states[id].clone());
            for (line, model) in self.unit.models.iter().enumerate() {
                if scope != Scope::Bearer || bearer.unwrap_or(0) == line {
                    state.lost[line] -= state.lost[line] % model.wounds as u16;
                }
            }
        }
        healed.map_or(id, |state| self.id(state))
    }

    fn clauses(&self, round: i32) -> impl Iterator<Item = (Action, Scope, Option<usize>)> {
        let rules = self.shapers.iter().filter(move |(rule, _)| lasts(rule, round));
        rules.flat_map(|&(rule, line)| {
            rule.clauses.iter().map(move |clause| (clause.action, clause.scope, line))
        })
    }
}

fn lasts(rule: &Rule, round: i32) -> bool {
    round == 0 || !matches!(rule.kind, Kind::Stratagem(_) | Kind::Conditional | Kind::Support)
}

/// `unit` with this many models in each line, all unwounded. Lines with none are gone.
pub fn reduced(unit: &Unit, counts: impl Iterator<Item = u16>) -> Unit {
    let mut reduced = unit.clone();
    reduced
        .models
        .iter_mut()
        .zip(counts)
        .for_each(|(model, count)| (model.count, model.wounds_lost) = (count.into(), 0));
    reduced.models.retain(|model| model.count > 0);
    reduced.forget_lost_weapons();
    reduced
}

/// What a fight leaves out, or takes for granted, about this unit's rules.
pub fn left_out(edition: Edition, unit: &Unit, who: Who, active: Who) -> Vec<Problem> {
    let path = who.pick("yours.rules", "theirs.rules");
    let rules = book::rules(edition).filter(|rule| unit.rule_ids().any(|id| rule.has_id(id)));
    let notes = rules.filter_map(|rule| {
        let (code, why) = match rule.actions().any(|action| action == Action::Interrupt) {
            true if edition == Edition::Eleventh && who == active => {
                ("no-effect", "does nothing in its own player's turn")
            }
            true => ("what-if", "is taken to follow another enemy unit's attacks, elsewhere"),
            false if rule.place == Place::Recovery => {
                ("not-modelled", "is not modelled, so nothing that it would restore is counted")
            }
            false => return None,
        };
        Some(Problem::new(code, path, format!("{} {why}", rule.name)))
    });
    notes.collect()
}
