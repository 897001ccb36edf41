//! A whole fight: a distribution over both units' states, carried through each activation in turn.

mod act;
mod caveats;
mod explosions;
mod party;
mod summary;

use std::collections::BTreeMap;

use plaguetally_engine::{Meter, estimate, limits};
pub use summary::{Fate, FightReport, LineFate};

use self::{
    act::{Act, Deed},
    party::Party,
};
use crate::{
    Edition, Fight, Opening, Phase, Plan, Problem, Scenario, Unit, Who,
    book::{Action, Rule, When},
    bounds, check_version,
    format::check::{inches, within},
    lower::lower,
    odds::Charge,
    problem::Path,
};

/// The chance of each pair of states: yours, then theirs.
type Table = BTreeMap<[usize; 2], f64>;

/// Pairs this unlikely are dropped; the work limit keeps their total under 1e-12.
const DUST: f64 = 1e-18;

struct Brawl<'f> {
    fight: &'f Fight,
    parties: [Party; 2],
    meter: &'f Meter,
}

pub fn fight(fight: &Fight, progress: &mut dyn FnMut(f64)) -> Result<FightReport, Problem> {
    fight_within(fight, &Meter::new(limits::WORK), progress)
}

pub(crate) fn fight_within(
    fight: &Fight,
    meter: &Meter,
    progress: &mut dyn FnMut(f64),
) -> Result<FightReport, Problem> {
    check_version(fight.version, "fight")?;
    fight.plan.check(fight.edition)?;
    let (edition, plan) = (fight.edition, fight.plan);
    let warnings = caveats::warnings(fight)?;
    let parties = Who::BOTH.map(|who| Party::new(fight, who));
    let mut brawl = Brawl { fight, parties, meter };
    brawl.check_size()?;

    let mut table = brawl.approach(Table::from([([0, 0], 1.0)]))?;
    let charge = plan.charge_chance(edition);
    let stranded = scaled(&table, 1.0 - charge);
    table = scaled(&table, charge);
    table = brawl.impacts(table)?;
    let (strikes_first, mut wiped_after) = (brawl.first_to_strike([0, 0], 0), Vec::new());
    for round in 0..plan.rounds {
        progress(f64::from(round) / f64::from(plan.rounds));
        table = brawl.round(table, round)?;
        wiped_after.push(Who::BOTH.map(|who| brawl.wiped(&table, who) + brawl.wiped(&stranded, who)));
    }
    merge(&mut table, stranded);
    Ok(brawl.report(&table, strikes_first, charge, &wiped_after, warnings))
}

impl Brawl<'_> {
    fn party(&self, who: Who) -> &Party {
        &self.parties[who.index()]
    }

    /// Refuses at once what would only run into the work limit.
    fn check_size(&self) -> Result<(), Problem> {
        let pairs = self.parties[0].wounds().saturating_mul(self.parties[1].wounds());
        let message = || {
            format!(
                "the two units' wounds multiply to {pairs}, and a whole fight's limit is {}",
                limits::FIGHT_WOUNDS
            )
        };
        if pairs > limits::FIGHT_WOUNDS {
            return Err(Problem::new("limit", "", message()));
        }
        // Each activation is calculated from every state of the attacker; most are weaker than the first.
        let mut work = 0.0;
        for who in Who::BOTH {
            let act = Act { who, deed: Deed::StrikeFirst, round: 0 };
            let scenario = self.fight.scenario(
                Phase::Fight,
                self.unit(act, who, &|_| true),
                self.unit(act, who.other(), &|_| true),
            );
            let each = estimate(&lower(&scenario).map_err(|problem| problem.between(who))?.battle);
            work += each * self.party(who).wounds() as f64 * f64::from(self.fight.plan.rounds) / 4.0;
        }
        if work > self.meter.left() as f64 {
            Err(Problem::new(
                "limit",
                "",
                "an exact whole fight is over the work limit; use fewer rounds or attacks",
            ))
        } else {
            Ok(())
        }
    }

    /// Everything before the charge roll. 11th edition's Overwatch comes before the Shooting phase.
    fn approach(&mut self, mut table: Table) -> Result<Table, Problem> {
        let plan = self.fight.plan;
        let mut volleys = [
            (plan.shoot_first, plan.opener, Deed::Shoot),
            (plan.overwatch, plan.opener.other(), Deed::Overwatch),
        ];
        if self.fight.edition == Edition::Eleventh {
            volleys.reverse();
        }
        let openings = [plan.active(), plan.active().other()].map(|who| (true, who, Deed::Prelude));
        for (_, who, deed) in openings.into_iter().chain(volleys).filter(|&(happens, ..)| happens) {
            let before = table.clone();
            table = self.act(table, Act { who, deed, round: 0 })?;
            if deed != Deed::Prelude || table != before {
                table = self.heal(table, 0);
            }
        }
        Ok(table)
    }

    fn impacts(&mut self, before: Table) -> Result<Table, Problem> {
        let (plan, mut table) = (self.fight.plan, before.clone());
        for who in [plan.active().other(), plan.active()].into_iter().filter(|&who| plan.charges(who)) {
            table = self.act(table, Act { who, deed: Deed::Impact, round: 0 })?;
        }
        Ok(if table == before { table } else { self.heal(table, 0) })
    }

    fn round(&mut self, table: Table, round: i32) -> Result<Table, Problem> {
        let mut by_first = [Table::new(), Table::new()];
        for (pair, chance) in table {
            by_first[self.first_to_strike(pair, round).index()].insert(pair, chance);
        }
        let mut after = Table::new();
        for (first, mut table) in Who::BOTH.into_iter().zip(by_first) {
            let second = |deed| Act { who: first.other(), deed, round };
            table = self.act(table, Act { who: first, deed: Deed::StrikeFirst, round })?;
            // 10th edition's slain strike at once; 11th edition's wait for their unit.
            if self.fight.edition == Edition::Tenth {
                table = self.act(table, second(Deed::LastBlows))?;
                table = self.bury(table, second(Deed::LastBlows))?;
            }
            table = self.act(table, second(Deed::StrikeBack))?;
            merge(&mut after, self.bury(table, second(Deed::StrikeBack))?);
        }
        Ok(self.heal(after, round))
    }

    fn first_to_strike(&self, pair: [usize; 2], round: i32) -> Who {
        let (edition, plan) = (self.fight.edition, self.fight.plan);
        let active = if round % 2 == 0 { plan.active() } else { plan.active().other() };
        let haste = |who: Who| {
            let does = |action| self.party(who).does(pair[who.index()], round, action);
            let interrupts = does(Action::Interrupt) && (edition == Edition::Tenth || who != active);
            let has_bonus = round == 0 && who == active && plan.charges(who);
            (interrupts, has_bonus || does(Action::FightsFirst))
        };
        let picks = if edition == Edition::Tenth { active.other() } else { active };
        if haste(picks.other()) > haste(picks) { picks.other() } else { picks }
    }

    fn heal(&mut self, table: Table, round: i32) -> Table {
        let mut healed = Table::new();
        for (pair, chance) in table {
            add(&mut healed, [0, 1].map(|side| self.parties[side].healed(pair[side], round)), chance);
        }
        healed
    }

    fn wiped(&self, table: &Table, who: Who) -> f64 {
        let wiped = table.iter().filter(|(pair, _)| self.party(who).is_destroyed(pair[who.index()]));
        wiped.fold(0.0, |sum, (_, chance)| sum + chance)
    }
}

impl Fight {
    fn unit(&self, who: Who) -> &Unit {
        who.pick(&self.yours, &self.theirs)
    }

    fn scenario(&self, phase: Phase, attacker: Unit, defender: Unit) -> Scenario {
        let distance = self.plan.distance.filter(|_| phase == Phase::Shooting);
        Scenario {
            distance,
            rulings: self.rulings,
            ..Scenario::new(self.edition, phase, vec![attacker], defender)
        }
    }
}

impl Plan {
    pub(crate) fn check(&self, edition: Edition) -> Result<(), Problem> {
        let path = Path::Root.field("plan");
        within(Some(self.rounds), 1..=5, &path, "rounds")?;
        within(Some(self.charge_modifier), bounds::CHANGE, &path, "charge_modifier")?;
        inches(self.distance, &path, "distance")?;
        let conflicts = [
            (
                self.opening != Opening::Charge && (self.shoot_first || self.overwatch),
                "opening",
                "only a charge can follow shooting or face Overwatch",
            ),
            (
                self.opening == Opening::CloseIntervention && edition == Edition::Tenth,
                "opening",
                "close-intervention is in 11th edition only",
            ),
            (
                self.roll_charge && self.opening == Opening::Engaged,
                "roll_charge",
                "engaged units do not charge",
            ),
            (self.roll_charge && self.distance.is_none(), "distance", "a charge roll needs the distance"),
        ];
        let conflict = conflicts.into_iter().find(|&(applies, ..)| applies);
        conflict.map_or(Ok(()), |(_, field, why)| Err(Problem::new("conflict", path.field(field), why)))
    }

    /// Whose turn the first round is in.
    fn active(&self) -> Who {
        if matches!(self.opening, Opening::Charge | Opening::Engaged) {
            self.opener
        } else {
            self.opener.other()
        }
    }

    /// Whether this side makes a charge move in that turn.
    pub(crate) fn charges(&self, who: Who) -> bool {
        self.opening == Opening::Intervention || (who == self.opener && self.opening != Opening::Engaged)
    }

    /// Whether this side's charge is a Heroic Intervention.
    pub(crate) fn intervenes(&self, who: Who) -> bool {
        who == self.opener && matches!(self.opening, Opening::Intervention | Opening::CloseIntervention)
    }

    /// False for a rule that is used before the charge, at a shorter range than the gap.
    pub(crate) fn reaches(&self, rule: &Rule) -> bool {
        let gap = self.distance.filter(|_| self.opening == Opening::Charge).unwrap_or(0.0);
        let mut conditions = rule.clauses.iter().flat_map(|clause| clause.when);
        !conditions.any(|&when| matches!(when, When::Within(inches) if gap > inches.into()))
    }

    fn charge_chance(&self, edition: Edition) -> f64 {
        let charge =
            Charge { modifier: self.charge_modifier, reroll: self.charge_reroll, ..Charge::new(edition) };
        match (self.distance.filter(|_| self.roll_charge), self.opening) {
            (None, _) => 1.0,
            (Some(gap), Opening::Charge) => charge.chance(gap),
            (Some(gap), opening) => charge.intervening(opening == Opening::CloseIntervention).chance(gap),
        }
    }
}

fn add(table: &mut Table, pair: [usize; 2], chance: f64) {
    if chance > DUST {
        *table.entry(pair).or_default() += chance;
    }
}

fn merge(table: &mut Table, more: Table) {
    more.into_iter().for_each(|(pair, chance)| add(table, pair, chance));
}

fn scaled(table: &Table, share: f64) -> Table {
    table.iter().filter(|_| share > 0.0).map(|(&pair, chance)| (pair, chance * share)).collect()
}

/// A pair with `who`'s state first, put in the table's order.
fn pair(who: Who, own: usize, other: usize) -> [usize; 2] {
    who.pick([own, other], [other, own])
}
