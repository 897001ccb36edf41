//! One unit's activation, from every pair of states that the fight can be in.

use std::collections::BTreeMap;

use plaguetally_engine::{self as engine, Battle, End};
use plaguetally_format::{
    Flag, Phase, Problem, Rule, Scenario, Unit, Who,
    rule::{OVERWATCH, Special, Timing},
};
use plaguetally_rulebook::lower::{lower, settle_weapons};

use super::{
    Course, Table, add,
    combatant::{State, reduced},
    pair,
};

#[derive(Clone, Copy)]
pub struct Activation {
    pub who: Who,
    pub step: Step,
    /// From 0.
    pub round: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// Mortal wounds from before the Shooting phase.
    Prelude,
    Shoot,
    Overwatch,
    /// Mortal wounds from a charge.
    Impact,
    StrikeFirst,
    /// The attacks of slain models alone.
    LastBlows,
    StrikeBack,
}

/// For each line: the models on the table, those of them that strike, and the wounds lost by a lone model
/// whose rules read them.
type Turnout = Vec<(u16, u16, u16)>;

/// The target's states and their chances, by the attacker's state. If the target's slain can rise, they
/// are also kept apart by its living models, which tell the newly slain.
type Starts = BTreeMap<(usize, Vec<u16>), Vec<(usize, f64)>>;

impl Course<'_> {
    pub(super) fn activate(&mut self, table: Table, activation: Activation) -> Result<Table, Problem> {
        let (who, target) = (activation.who, activation.who.other());
        let rises_on = self
            .combatant(target)
            .rises_on(activation.round)
            .filter(|_| activation.step == Step::StrikeFirst);
        let (mut after, mut groups) = (Table::new(), BTreeMap::<Turnout, Starts>::new());
        for (&states, &chance) in &table {
            let (own, other) = (states[who.index()], states[target.index()]);
            let turnout = self.turnout(activation, own);
            if self.combatant(target).is_destroyed(other)
                || turnout.iter().all(|&(_, striking, _)| striking == 0)
            {
                add(&mut after, states, chance);
                continue;
            }
            let living = self.combatant(target).living(other).filter(|_| rises_on.is_some()).collect();
            groups.entry(turnout).or_default().entry((own, living)).or_default().push((other, chance));
        }
        if groups.is_empty() {
            return Ok(after);
        }
        let Some(mut scenario) = self.scenario(activation)? else { return Ok(table) };
        let whole = std::mem::take(&mut scenario.attackers[0]);
        for (turnout, starts) in groups {
            scenario.attackers[0] = reduced(&whole, turnout.iter().map(|&(present, ..)| present));
            let lines: Vec<usize> = (0..turnout.len()).filter(|&line| turnout[line].0 > 0).collect();
            for (model, &line) in scenario.attackers[0].models.iter_mut().zip(&lines) {
                model.wounds_lost = turnout[line].2.into();
            }
            let mut battle = lower(self.book, &scenario).map_err(|problem| problem.between(who))?.battle;
            for weapon in &mut battle.attackers[0].weapons {
                let (present, striking, _) = turnout[lines[weapon.line]];
                weapon.copies = weapon.copies / present * striking + weapon.copies % present;
            }
            if rises_on.is_some() {
                // A model that rises explodes later, so these are rolled here.
                battle.defender.lines.iter_mut().for_each(|line| line.demise = None);
            }
            for ((own, _), starts) in starts {
                let gone = |line: usize| {
                    (whole.models[line].count as u16 - turnout[line].0) * whole.models[line].wounds as u16
                };
                let lost = &self.combatant(who).state(own).lost;
                for (lowered, &line) in battle.attackers[0].unit.lines.iter_mut().zip(&lines) {
                    lowered.wounds_lost = lost[line] - gone(line);
                }
                for End { defender, attacker } in self.resume(&battle, target, &starts)? {
                    let attackers = attacker.into_iter().map(|(on_table, chance)| {
                        let combatant = &mut self.combatants[who.index()];
                        let mut lost = combatant.state(own).lost.clone();
                        lines
                            .iter()
                            .zip(on_table)
                            .for_each(|(&line, wounds)| lost[line] = gone(line) + wounds);
                        (combatant.id(combatant.hurt(own, lost)), chance)
                    });
                    let attackers: Vec<(usize, f64)> = attackers.collect();
                    for (lost, chance) in defender {
                        for (other, share) in self.casualties(target, starts[0].0, lost, rises_on) {
                            for &(own, part) in &attackers {
                                add(&mut after, pair(who, own, other), chance * share * part);
                            }
                        }
                    }
                }
            }
        }
        self.explode(after, activation)
    }

    fn resume(&self, battle: &Battle<'_>, target: Who, starts: &[(usize, f64)]) -> Result<Vec<End>, Problem> {
        let lost = |&(state, chance): &(usize, f64)| (&self.combatant(target).state(state).lost[..], chance);
        Ok(engine::resume(battle, &starts.iter().map(lost).collect::<Vec<_>>(), self.meter)?)
    }

    fn turnout(&self, activation: Activation, id: usize) -> Turnout {
        let combatant = self.combatant(activation.who);
        let state = combatant.state(id);
        let lines = combatant.living(id).zip(&state.risen).zip(&combatant.unit.models).zip(&state.lost);
        let turnout = lines.map(|(((living, &risen), model), &lost)| {
            let is_read = model.count == 1
                && (model.damaged.is_some() || combatant.reads_wounds || activation.step == Step::Prelude);
            let wounds = if is_read { lost.min(model.wounds as u16 - 1) } else { 0 };
            (living + risen, if activation.step == Step::LastBlows { risen } else { living + risen }, wounds)
        });
        turnout.collect()
    }

    /// The target's states once it has lost these wounds. `before` is any of the states that it started in.
    fn casualties(
        &mut self,
        who: Who,
        before: usize,
        lost: Vec<u16>,
        rises_on: Option<u8>,
    ) -> Vec<(usize, f64)> {
        let combatant = &mut self.combatants[who.index()];
        let Some(roll) = rises_on else {
            return vec![(combatant.id(State { lost, ..combatant.state(before).clone() }), 1.0)];
        };
        let rises = f64::from(7 - roll) / 6.0;
        let slain: Vec<u16> = (0..lost.len())
            .map(|line| combatant.slain(&lost, line) - combatant.slain(&combatant.state(before).lost, line))
            .collect();
        let mut states = vec![(combatant.id(combatant.hurt(before, lost)), 1.0)];
        for line in (0..slain.len()).flat_map(|line| std::iter::repeat_n(line, slain[line].into())) {
            let mut next = BTreeMap::<usize, f64>::new();
            for (id, chance) in states {
                let mut risen = combatant.state(id).clone();
                risen.risen[line] += 1;
                risen.unrolled[line] = risen.unrolled[line].saturating_sub(1);
                *next.entry(id).or_default() += chance * (1.0 - rises);
                *next.entry(combatant.id(risen)).or_default() += chance * rises;
            }
            states = next.into_iter().collect();
        }
        states
    }

    /// The unit at its full size, with its weapons chosen. `None` if it has nothing to do.
    fn scenario(&self, activation: Activation) -> Result<Option<Scenario>, Problem> {
        let Activation { who, step, round } = activation;
        let is_due = |rule: &Rule| match rule.timing {
            _ if !rule.hurts_in_an_earlier_phase() => None,
            _ if !self.fight.plan.reaches(rule) => Some(false),
            Timing::Earlier => Some(step == Step::Prelude),
            Timing::Charge => Some(step == Step::Impact),
            _ => Some(false),
        };
        let mut attacker = self.unit(activation, who, &|rule| is_due(rule) != Some(false));
        attacker.situation.extend((step == Step::Overwatch).then_some(Flag::Overwatch));
        attacker.situation.extend(
            (round == 0 && self.fight.plan.charges(who))
                .then_some(Flag::Charged)
                .filter(|_| activation.phase() == Phase::Fight),
        );
        if matches!(step, Step::Prelude | Step::Impact | Step::LastBlows) {
            attacker.mortal_wounds.clear();
        }
        if matches!(step, Step::Prelude | Step::Impact) {
            if self
                .combatant(who)
                .in_round(round, &|rule| is_due(rule) == Some(true))
                .listed_rules()
                .next()
                .is_none()
            {
                return Ok(None);
            }
            attacker
                .models
                .iter_mut()
                .flat_map(|model| &mut model.weapons)
                .for_each(|weapon| weapon.unused = true);
        }
        let scenario =
            self.fight.scenario(activation.phase(), attacker, self.unit(activation, who.other(), &|_| true));
        settle_weapons(self.book, &scenario).map(Some).map_err(|problem| problem.between(who))
    }

    /// The plan says who charges, fires Overwatch or is engaged. One Command Re-roll is kept for the melee.
    pub(super) fn unit(&self, activation: Activation, who: Who, keeps: &dyn Fn(&Rule) -> bool) -> Unit {
        let is_melee = matches!(activation.step, Step::StrikeFirst | Step::StrikeBack);
        let is_left_out = |rule: &Rule| {
            rule.id == OVERWATCH
                || (!is_melee && rule.has(Special::CommandReroll))
                || (activation.step == Step::Overwatch && rule.is_barred_in_overwatch())
                || !self.fight.plan.reaches(rule)
        };
        let mut unit =
            self.combatant(who).in_round(activation.round, &|rule| !is_left_out(rule) && keeps(rule));
        let is_barred = |flag: &Flag| *flag == Flag::Indirect && activation.step == Step::Overwatch;
        unit.situation.retain(|flag| {
            !matches!(flag, Flag::Charged | Flag::Overwatch | Flag::Engaged) && !is_barred(flag)
        });
        unit
    }
}

impl Activation {
    pub fn phase(self) -> Phase {
        if matches!(self.step, Step::Shoot | Step::Overwatch) { Phase::Shooting } else { Phase::Fight }
    }
}
