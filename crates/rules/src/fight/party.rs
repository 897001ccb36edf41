//! One side of a fight, and the states that it can be in.

use std::collections::BTreeMap;

use crate::{
    Edition, Fight, Model, Unit, Who,
    book::{self, Action, Rule, Scope, Span},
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
    /// Whether the first round is in its own turn.
    is_active: bool,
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
    pub fn new(fight: &Fight, who: Who) -> Self {
        let (edition, given, is_active) = (fight.edition, fight.unit(who), who == fight.plan.active());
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
        // Listed on the unit, a bearer's rule would outlive him.
        for id in std::mem::take(&mut unit.rules) {
            let is_personal = |rule: &&Rule| {
                rule.is_borne() || rule.clauses.iter().any(|clause| clause.scope == Scope::Bearer)
            };
            let rule = book::find(edition, &id);
            let leaders = rule.and_then(Rule::is_leaders).filter(|_| unit.is_attached());
            match (leaders, rule.filter(is_personal).and_then(|rule| rule.bearer(&unit))) {
                (Some(leaders), _) => {
                    let owners = unit.models.iter_mut().filter(|model| model.character == leaders);
                    owners.for_each(|model| model.rules.push(id.clone()));
                }
                (None, Some(line)) => unit.models[line].rules.push(id),
                (None, None) => unit.rules.push(id),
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
        let mut party =
            Self { edition, is_active, unit, origins, shapers, states: Vec::new(), ids: BTreeMap::new() };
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

    /// The unit in a round, without the rules that have run out.
    pub fn in_round(&self, round: i32, keeps: &dyn Fn(&Rule) -> bool) -> Unit {
        let mut unit = self.unit.clone();
        let stays = |id: &String| {
            book::find(self.edition, id).is_some_and(|rule| self.lasts(rule, round) && keeps(rule))
        };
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

    fn lasts(&self, rule: &Rule, round: i32) -> bool {
        match rule.span {
            Span::Turn => round == 0,
            Span::Round => round <= self.is_active.into(),
            Span::Battle => true,
        }
    }

    fn clauses(&self, round: i32) -> impl Iterator<Item = (Action, Scope, Option<usize>)> {
        let rules = self.shapers.iter().filter(move |(rule, _)| self.lasts(rule, round));
        rules.flat_map(|&(rule, line)| {
            rule.clauses.iter().map(move |clause| (clause.action, clause.scope, line))
        })
    }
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
