//! Hands a unit's weapons out to its models.

use crate::{pack::Sheet, search::fold};

/// How many of each weapon, by name.
pub type Counts = Vec<(String, i32)>;

/// One model, and its weapons by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Armed {
    pub row: usize,
    pub weapons: Vec<String>,
}

/// A unit of this size with default weapons. Extra models go to the row with the most room.
pub fn muster(sheet: &Sheet, models: i32) -> Vec<Armed> {
    let mut counts: Vec<i32> = sheet.rows.iter().map(|row| row.model.count).collect();
    loop {
        let spare = models - counts.iter().sum::<i32>();
        let rows = (0..counts.len()).rev();
        let room = |&row: &usize| {
            (counts[row] < sheet.rows[row].most, sheet.rows[row].model.count > 0, sheet.rows[row].most)
        };
        let row = if spare > 0 { rows.max_by_key(room) } else { rows.max_by_key(|&row| counts[row]) };
        match row {
            Some(row) if spare != 0 => counts[row] += spare.signum(),
            _ => break,
        }
    }
    let rows = sheet.rows.iter().zip(counts).enumerate();
    rows.flat_map(|(index, (row, count))| {
        vec![Armed { row: index, weapons: row.weapons.clone() }; count.max(0) as usize]
    })
    .collect()
}

pub fn count_of(counts: &Counts, name: &str) -> i32 {
    let name = fold(name);
    counts.iter().filter(|(own, _)| fold(own) == name).map(|(_, count)| count).sum()
}

pub fn add(counts: &mut Counts, name: &str, by: i32) {
    match counts.iter_mut().find(|(own, _)| fold(own) == fold(name)) {
        Some((_, count)) => *count += by,
        None => counts.push((name.to_owned(), by)),
    }
    counts.retain(|&(_, count)| count > 0);
}

pub fn totals(models: &[Armed]) -> Counts {
    let mut counts = Counts::new();
    models.iter().flat_map(|model| &model.weapons).for_each(|name| add(&mut counts, name, 1));
    counts
}

/// Adds or removes one weapon. The default weapon that it replaces goes, or comes back, with it.
pub fn step(sheet: &Sheet, models: i32, counts: &mut Counts, name: &str, by: i32) {
    let (usual, had) = (totals(&muster(sheet, models)), count_of(counts, name));
    if had + by < 0 || had + by > 200 {
        return;
    }
    add(counts, name, by);
    let can_move = |old: &&str| {
        if by > 0 { count_of(counts, old) > 0 } else { count_of(counts, old) < count_of(&usual, old) }
    };
    let is_optional = had.max(had + by) > count_of(&usual, name);
    if let Some(old) = replaced_by(sheet, name).find(can_move).filter(|_| is_optional) {
        add(counts, old, -by);
    }
}

/// Adds one weapon in place of any that it replaces, besides those to be `kept`.
pub fn swap_in(sheet: &Sheet, counts: &mut Counts, name: &str, kept: &Counts) {
    if let Some(old) = replaced_by(sheet, name).find(|old| count_of(counts, old) > count_of(kept, old)) {
        add(counts, old, -1);
    }
    add(counts, name, 1);
}

fn replaced_by<'s>(sheet: &'s Sheet, name: &'s str) -> impl Iterator<Item = &'s str> {
    sheet.swaps.iter().filter(move |(new, _)| new == name).map(|(_, old)| old.as_str())
}

/// Changes the models' weapons until their totals are `wanted`, spreading the changes over the models.
pub fn arm(sheet: &Sheet, models: &mut [Armed], wanted: &Counts) {
    // 0 for melee, 1 for a pistol, 2 for another gun.
    let class = |name: &str| {
        let is_pistol = |ability: &String| ability == "Pistol" || ability == "Close-Quarters";
        sheet.profiles(name).next().map(|weapon| {
            if weapon.is_melee() { 0 } else { 2 - u8::from(weapon.abilities.iter().any(is_pistol)) }
        })
    };
    let mut changes: Vec<Vec<Option<u8>>> = vec![Vec::new(); models.len()];
    let have = totals(models);
    let mut surplus: Counts =
        have.iter().map(|(name, count)| (name.clone(), count - count_of(wanted, name))).collect();
    surplus.retain(|&(_, count)| count > 0);
    let holds = |model: &Armed, name: &str| model.weapons.iter().filter(|own| *own == name).count();

    for name in sheet.weapon_names() {
        for _ in count_of(&have, name)..count_of(wanted, name) {
            let spare = || surplus.iter().map(|(old, _)| old.as_str());
            let old = (replaced_by(sheet, name).find(|old| spare().any(|own| own == *old)))
                .or_else(|| spare().find(|old| class(old) == class(name)))
                .map(str::to_owned);
            let load = |&at: &usize| {
                (
                    !sheet.allows(models[at].row, name),
                    holds(&models[at], name),
                    changes[at].iter().filter(|&&own| own == class(name)).count(),
                    changes[at].len(),
                )
            };
            let takers = (0..models.len())
                .rev()
                .filter(|&at| old.as_ref().is_none_or(|old| holds(&models[at], old) > 0));
            let Some(at) = takers.min_by_key(load) else { continue };
            if let Some(old) = old {
                take(&mut models[at], &old);
                add(&mut surplus, &old, -1);
            }
            models[at].weapons.push(name.to_owned());
            changes[at].push(class(name));
        }
    }
    for (name, count) in surplus {
        for _ in 0..count {
            let alike = |model: &Armed| model.weapons.iter().filter(|own| class(own) == class(&name)).count();
            if let Some(model) =
                models.iter_mut().filter(|model| holds(model, &name) > 0).max_by_key(|model| alike(model))
            {
                take(model, &name);
            }
        }
    }
}

fn take(model: &mut Armed, name: &str) {
    if let Some(at) = model.weapons.iter().position(|own| own == name) {
        model.weapons.remove(at);
    }
}
