//! Resolves one pool of identical attacks.

use super::{
    Run,
    attacks::Attacks,
    chances::{Chances, Work, add_scaled, mean, merge, split, sum_all, total, within},
    order::{Groups, Order},
    strike::{Faces, Strike, Watch, independent_saves, rerolled_under, sorted_saves},
    sweep::{Band, Saves, sweep, volley},
    tally::Rolls,
    target::{FLAGS, flag},
    transition::{Reach, Transition},
};
use crate::{
    Attacker, Averages,
    profile::{CriticalWound, Defence, Profile},
};

pub struct Pool<'p> {
    pub attacker: &'p Attacker<'p>,
    pub profile: &'p Profile,
    pub attacks: Attacks,
    pub watch: Watch,
    /// Whether a later rule asks if any attack hit.
    pub note_hits: bool,
}

/// What the players settle before the saves are rolled. States that agree on it are resolved together.
#[derive(Default, PartialEq)]
struct Declaration {
    /// `None` for the usual order.
    order: Option<Order>,
    aim: Option<usize>,
    rerolled_under: u8,
}

impl Pool<'_> {
    pub fn holds_back(&self, run: &Run<'_, '_>) -> bool {
        self.profile.critical == CriticalWound::Devastating && !run.battle.edition.pools()
    }

    /// Resolves the pool against each slice of the distribution. A slice's result has one vector for each
    /// number of Devastating Wounds held back, so usually just one.
    pub fn resolve(
        &self,
        run: &mut Run<'_, '_>,
        slices: &[Chances],
        averages: &mut Averages,
    ) -> Work<Vec<Vec<Chances>>> {
        let profile = self.profile;
        let defences: Vec<Defence> = profile.guards.iter().map(|guard| guard.ordinary).collect();
        let groups = run.battle.edition.pools().then(|| Groups::new(&run.target, &profile.guards));
        let flags = self.flags(run);
        let most_wounds = (self.attacks.plain.len() - 1) * (1 + profile.sustained_hits.most());
        let parts = split(&sum_all(slices), |state| {
            let declaration = groups
                .as_ref()
                .map(|groups| self.declare(run, groups, &defences, state, self.aim(run, state)));
            (flags & !run.target.get(state)[FLAGS], declaration.unwrap_or_default())
        });

        let mut results = vec![Vec::new(); slices.len()];
        for ((open, declaration), part) in parts {
            let aim = declaration.aim;
            let (share, mut bands) =
                self.bands(run, groups.as_ref(), declaration, &defences, (&part, most_wounds), false)?;
            let mut tallies = Vec::new();
            for (spent, attacks) in self.counts(open) {
                let rolls = Rolls { profile, attacks, open };
                let wounds = rolls.wounds(share, run.meter)?;
                tallies.extend(wounds.into_iter().map(|(raised, tally)| (raised | spent, tally)));
                if run.detail.steps {
                    averages.attacks += total(&part) * mean(attacks);
                    averages.hits += total(&part) * rolls.mean_hits(run.meter)?;
                }
            }
            let saves: &[(u16, Saves)] = match open & flag::SAVE_REROLLED {
                0 => &[(0, Saves::Plain)],
                spent => &[(0, Saves::NoneLowest), (spent, Saves::LowestRerolled { share })],
            };
            for (raised, tally) in &tallies {
                let (ordinary, critical) = tally.means();
                averages.wounds += total(&part) * (ordinary / share + critical);
                for (slice, result) in slices.iter().zip(&mut results).filter(|(slice, _)| !slice.is_empty())
                {
                    for &(spent, saves) in saves {
                        let start = within(slice, &part);
                        let mut by_criticals = volley(&mut bands, &start, &tally.rows, saves, run.meter)?;
                        if by_criticals.len() > 1 && !self.holds_back(run) {
                            by_criticals =
                                vec![self.criticals(run, groups.as_ref(), aim, by_criticals, averages)?];
                        }
                        add_raised(run, result, by_criticals, raised | spent);
                    }
                }
            }
            bands.iter().for_each(|band| averages.add(&band.die.averages, 1.0));
        }
        Ok(results)
    }

    /// One Devastating Wound, from any of the `start` states.
    pub fn devastating(
        &self,
        run: &mut Run<'_, '_>,
        aim: Option<usize>,
        start: Reach<'_>,
    ) -> Work<Transition> {
        let defences: Vec<Defence> = self.profile.guards.iter().map(|guard| guard.critical).collect();
        let mut watch = self.watch;
        if run.battle.edition.pools() {
            // They skip the step at which attacks are allocated.
            watch.allocated = 0;
        }
        let order = self.priority(run).aimed_at(aim).sparing_hidden(&run.target, &self.profile.guards);
        let strike = Strike::new(run.battle.edition, self.profile, &defences, order, watch);
        let faces = [Faces { chance: 1.0, unsaved: vec![1.0; defences.len()] }];
        Ok(run.strikes(&strike, &faces, start)?.pop().unwrap_or_default())
    }

    fn criticals(
        &self,
        run: &mut Run<'_, '_>,
        groups: Option<&Groups>,
        aim: Option<usize>,
        by_count: Vec<Chances>,
        averages: &mut Averages,
    ) -> Work<Chances> {
        let start = sum_all(&by_count);
        if self.profile.critical == CriticalWound::Devastating {
            let mut die = self.devastating(run, aim, (&start, by_count.len() - 1))?;
            let result = die.fold(by_count.iter().rev().map(|chances| (chances, 1.0)), run.meter);
            averages.add(&die.averages, 1.0);
            return result;
        }
        // With a profile of their own they are a second part of the pool, and groups are ordered again.
        let defences: Vec<Defence> = self.profile.guards.iter().map(|guard| guard.critical).collect();
        let parts = split(&start, |state| {
            groups
                .map(|groups| self.declare(run, groups, &defences, state, self.aim(run, state)))
                .unwrap_or_default()
        });
        let mut result = Vec::new();
        for (declaration, part) in parts {
            let (_, mut bands) =
                self.bands(run, groups, declaration, &defences, (&part, by_count.len() - 1), true)?;
            let by_count = by_count.iter().map(|chances| within(chances, &part)).collect();
            add_scaled(&mut result, &sweep(&mut bands, by_count, run.meter)?, 1.0);
            bands.iter().for_each(|band| averages.add(&band.die.averages, 1.0));
        }
        Ok(result)
    }

    /// The share of save dice that can matter, and their bands.
    fn bands(
        &self,
        run: &mut Run<'_, '_>,
        groups: Option<&Groups>,
        declaration: Declaration,
        defences: &[Defence],
        start: Reach<'_>,
        critical: bool,
    ) -> Work<(f64, Vec<Band>)> {
        let every_die = critical || self.watch.allocated > 0 || self.watch.screen > 0 || run.target.marks;
        let (order, faces) = match groups {
            Some(groups) => (
                declaration.order.unwrap_or_else(|| groups.usual()).aimed_at(declaration.aim),
                sorted_saves(defences, declaration.rerolled_under, every_die),
            ),
            None => (self.priority(run), independent_saves(&self.profile.guards, defences, every_die)),
        };
        let order = order.sparing_hidden(&run.target, &self.profile.guards);
        let mut strike = Strike::new(run.battle.edition, self.profile, defences, order, self.watch);
        if self.profile.reroll_one_save && groups.is_none() && !critical {
            strike.allow_save_reroll(defences);
        }
        let from = |band: usize| faces[band..].iter().map(|faces| faces.chance).sum::<f64>();
        let dice = run.strikes(&strike, &faces, start)?.into_iter().enumerate();
        Ok((from(0), dice.map(|(band, die)| Band { share: faces[band].chance / from(band), die }).collect()))
    }

    fn declare(
        &self,
        run: &Run<'_, '_>,
        groups: &Groups,
        defences: &[Defence],
        state: usize,
        aim: Option<usize>,
    ) -> Declaration {
        let target = &run.target;
        let order = groups.unusual(target, state);
        let mut under = 1;
        if self.profile.guards.iter().any(|guard| guard.reroll_save != crate::Reroll::None) {
            // The dice are re-rolled before they are sorted, as the first group needs.
            let order = order
                .clone()
                .unwrap_or_else(|| groups.usual())
                .aimed_at(aim)
                .sparing_hidden(target, &self.profile.guards);
            let line = target.blocks[order.victim(target, state).unwrap_or_else(|| order.last())].line;
            under = rerolled_under(&self.profile.guards[line], defences[line].save);
        }
        Declaration { order, aim, rerolled_under: under }
    }

    /// The character that 11th-edition Precision picks for the whole pool.
    fn aim(&self, run: &Run<'_, '_>, state: usize) -> Option<usize> {
        let target = &run.target;
        let order = self
            .profile
            .precision
            .then(|| Order::characters_first(target, self.attacker.precision_target))?;
        order
            .sparing_hidden(target, &self.profile.guards)
            .victim(target, state)
            .filter(|&block| target.blocks[block].character)
    }

    fn priority(&self, run: &Run<'_, '_>) -> Order {
        if self.profile.precision && !run.battle.edition.pools() {
            Order::characters_first(&run.target, self.attacker.precision_target)
        } else {
            Order::bodyguards_first(&run.target)
        }
    }

    /// The pool's attack dice, with the flag that each way of rolling them raises.
    fn counts(&self, open: u16) -> Vec<(u16, &Chances)> {
        match &self.attacks.with_reroll {
            Some([kept, spent]) if open & flag::ATTACKS_REROLLED != 0 => {
                vec![(0, kept), (flag::ATTACKS_REROLLED, spent)]
            }
            _ => vec![(0, &self.attacks.plain)],
        }
    }

    /// The flags that this pool's rolls can raise. In 10th edition each strike deals with its own save.
    fn flags(&self, run: &Run<'_, '_>) -> u16 {
        let raise = |wanted: bool, flag: u16| if wanted { flag } else { 0 };
        raise(self.profile.hit.is_some_and(|hit| hit.reroll_one), flag::HIT_REROLLED)
            | raise(self.profile.wound.reroll_one, flag::WOUND_REROLLED)
            | raise(self.attacks.with_reroll.is_some(), flag::ATTACKS_REROLLED)
            | raise(self.profile.reroll_one_save && run.battle.edition.pools(), flag::SAVE_REROLLED)
            | raise(self.note_hits, flag::HIT)
    }
}

fn add_raised(run: &mut Run<'_, '_>, sums: &mut Vec<Chances>, parts: Vec<Chances>, raised: u16) {
    sums.resize(sums.len().max(parts.len()), Vec::new());
    for (sum, mut chances) in sums.iter_mut().zip(parts) {
        if raised != 0 {
            chances = run.target.map(&chances, &|cells| cells[FLAGS] |= raised);
        }
        merge(sum, chances);
    }
}
