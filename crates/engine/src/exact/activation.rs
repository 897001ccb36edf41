//! One unit's attacks against a target that it sees in one way.

use std::collections::BTreeMap;

use super::{
    Run,
    attacks::Attacks,
    chances::{Chances, Work, add_scaled, entry, split, sum_all, total},
    pool::Pool,
    strike::Watch,
};
use crate::{
    Attacker, Averages, Origin, WeaponId,
    profile::{Aimed, Profile},
    sight::{Sight, Spotter},
};

/// Slices this unlikely are dropped; the work limit keeps their total under 1e-12.
const DUST: f64 = 1e-19;

pub struct Activation<'a> {
    pub index: usize,
    pub attacker: &'a Attacker<'a>,
    pub spotter: &'a Spotter<'a>,
    pub selection: Sight,
    pub watch: Watch,
}

/// The distribution, sliced by how many Devastating Wounds each batch has held back.
type Slices = Vec<(Vec<u16>, Chances)>;

impl Activation<'_> {
    /// Returns the target afterwards, and the number of Hazardous tests owed.
    pub fn attack(&self, run: &mut Run<'_, '_>, start: Chances) -> Work<(Chances, u16)> {
        let aimed = self.aim(run, self.selection);
        let hazardous = self.attacker.weapons.iter().zip(&aimed).filter_map(|(weapon, aimed)| {
            aimed.as_ref().is_some_and(|aimed| aimed.hazardous).then_some(weapon.copies)
        });
        let hazards = hazardous.sum();
        let after = if run.battle.edition.pools() {
            self.by_pool(run, aimed, start)
        } else {
            self.in_turn(run, &aimed, start)
        };
        Ok((after?, hazards))
    }

    /// 11th edition. Losses can change the target's Toughness and keywords, and with them which of the
    /// remaining attacks are identical, so the distribution branches on the weapons still to fire.
    fn by_pool(&self, run: &mut Run<'_, '_>, aimed: Vec<Option<Aimed>>, start: Chances) -> Work<Chances> {
        let waiting: Vec<WeaponId> = (0..aimed.len()).filter(|&weapon| aimed[weapon].is_some()).collect();
        let mut views = vec![(self.selection, aimed)];
        let mut branches = vec![(waiting.clone(), start)];
        for first in waiting {
            for (waiting, chances) in std::mem::take(&mut branches) {
                if waiting.first() != Some(&first) {
                    add_scaled(entry(&mut branches, waiting, Vec::new), &chances, 1.0);
                    continue;
                }
                let parts =
                    split(&chances, |state| self.spotter.look_again(self.selection, run.target.lost(state)));
                for (sight, mut part) in parts {
                    let aimed = entry(&mut views, sight, || self.aim(run, sight));
                    let same = |&weapon: &WeaponId| profile(aimed, weapon) == profile(aimed, first);
                    let (members, rest): (Vec<_>, Vec<_>) = waiting.iter().copied().partition(same);
                    if let Some(pool) = self.pool(run, aimed, &members)? {
                        part = sum_all(self.resolve(run, &pool, aimed, members, &[part])?.iter().flatten());
                    }
                    add_scaled(entry(&mut branches, rest, Vec::new), &part, 1.0);
                }
            }
        }
        Ok(sum_all(branches.iter().map(|(_, chances)| chances)))
    }

    /// 10th edition. Neighbouring weapons with equal profiles are the same dice, so they go together.
    fn in_turn(&self, run: &mut Run<'_, '_>, aimed: &[Option<Aimed>], start: Chances) -> Work<Chances> {
        let firing: Vec<WeaponId> = (0..aimed.len()).filter(|&weapon| aimed[weapon].is_some()).collect();
        let mut slices: Slices = vec![(Vec::new(), start)];
        let mut batches: Vec<(Pool<'_>, Vec<WeaponId>)> = Vec::new();
        for members in firing.chunk_by(|&a, &b| profile(aimed, a) == profile(aimed, b)) {
            let Some(pool) = self.pool(run, aimed, members)? else { continue };
            let (keys, vectors): (Vec<_>, Vec<_>) = slices.into_iter().unzip();
            let results = self.resolve(run, &pool, aimed, members.to_vec(), &vectors)?;
            if !pool.holds_back(run) {
                slices = keys.into_iter().zip(results.iter().map(sum_all)).collect();
                continue;
            }
            match batches.last_mut() {
                Some((last, weapons)) if lands_alike(last.profile, pool.profile) => weapons.extend(members),
                _ => batches.push((pool, members.to_vec())),
            }
            let mut held = BTreeMap::new();
            for (key, by_count) in keys.iter().zip(results) {
                for (count, chances) in
                    by_count.iter().enumerate().filter(|(_, chances)| total(chances) > DUST)
                {
                    let mut key = key.clone();
                    key.resize(batches.len(), 0);
                    key[batches.len() - 1] += count as u16;
                    add_scaled(held.entry(key).or_default(), chances, 1.0);
                }
            }
            slices = held.into_iter().collect();
        }
        for (pool, weapons) in batches {
            slices = self.release(run, &pool, weapons, slices)?;
        }
        Ok(sum_all(slices.iter().map(|(_, chances)| chances)))
    }

    /// Lands the first batch of held-back Devastating Wounds.
    fn release(
        &self,
        run: &mut Run<'_, '_>,
        pool: &Pool<'_>,
        weapons: Vec<WeaponId>,
        slices: Slices,
    ) -> Work<Slices> {
        let mut die = pool.devastating(run, None, &sum_all(slices.iter().map(|(_, chances)| chances)))?;
        let mut by_later_batches: BTreeMap<Vec<u16>, Vec<Chances>> = BTreeMap::new();
        for (key, chances) in slices {
            let (by_count, count) =
                (by_later_batches.entry(key[1..].to_vec()).or_default(), usize::from(key[0]));
            by_count.resize(by_count.len().max(count + 1), Vec::new());
            by_count[count] = chances;
        }
        let mut landed = Vec::with_capacity(by_later_batches.len());
        for (key, by_count) in by_later_batches {
            landed.push((key, die.fold(by_count.iter().rev().map(|chances| (chances, 1.0)), run.meter)?));
        }
        if let Some(ledger) = &mut run.ledger {
            ledger.step(self.index, Origin::HeldBack(weapons)).averages.add(&die.averages, 1.0);
        }
        Ok(landed)
    }

    fn resolve(
        &self,
        run: &mut Run<'_, '_>,
        pool: &Pool<'_>,
        aimed: &[Option<Aimed>],
        members: Vec<WeaponId>,
        slices: &[Chances],
    ) -> Work<Vec<Vec<Chances>>> {
        let mut averages = Averages::default();
        let results = pool.resolve(run, slices, &mut averages)?;
        if let Some(ledger) = &mut run.ledger {
            ledger.pool(self.index, members, aimed, &averages);
        }
        Ok(results)
    }

    fn aim(&self, run: &Run<'_, '_>, sight: Sight) -> Vec<Option<Aimed>> {
        self.attacker
            .weapons
            .iter()
            .map(|weapon| Aimed::new(run.battle, self.attacker, weapon, sight))
            .collect()
    }

    fn pool<'p>(
        &'p self,
        run: &Run<'_, '_>,
        aimed: &'p [Option<Aimed>],
        members: &[WeaponId],
    ) -> Work<Option<Pool<'p>>> {
        let mut attacks = Attacks::none();
        for &weapon in members {
            if let Some(aimed) = &aimed[weapon] {
                attacks.add(aimed.attacks, self.attacker.weapons[weapon].copies, run.meter)?;
            }
        }
        let note_hits = self.attacker.mortal_wounds.iter().any(|roll| roll.needs_hit);
        let profile = members.first().and_then(|&first| profile(aimed, first));
        Ok(profile.map(|profile| Pool {
            attacker: self.attacker,
            profile,
            attacks,
            watch: self.watch,
            note_hits,
        }))
    }
}

fn profile(aimed: &[Option<Aimed>], weapon: WeaponId) -> Option<&Profile> {
    aimed[weapon].as_ref().map(|aimed| &aimed.profile)
}

/// Whether two weapons' Devastating Wounds do the same, so that one count serves for both.
fn lands_alike(a: &Profile, b: &Profile) -> bool {
    let facts = |p: &Profile| (p.precision, p.damage, p.reroll_damage, p.reroll_one_damage, p.weapon_damage);
    facts(a) == facts(b)
        && a.guards.iter().zip(&b.guards).all(|(a, b)| (a.critical, a.hidden) == (b.critical, b.hidden))
}
