//! Seeded random armies are written out and read back; and spoilt lists never panic.
#![cfg(test)]

mod support;

use fastrand::Rng;
use plaguetally_format::Edition;
use plaguetally_units::{
    list::Fixes,
    loadout::{self, Armed},
    pack::{self, Pack, Sheet},
    search::{index_path, read_index},
};
use support::*;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// As the official app, or as New Recruit's WTC text.
fn write(sheet: &Sheet, models: &[Armed], is_app: bool) -> String {
    let list = |models: &[Armed]| {
        loadout::totals(models)
            .into_iter()
            .map(|(name, count)| format!("{count}x {name}"))
            .collect::<Vec<_>>()
    };
    let mut text = format!(
        "{}{} (100 points)\n",
        if is_app { String::new() } else { format!("{}x ", models.len()) },
        sheet.name
    );
    for row in models.chunk_by(|a, b| a.row == b.row) {
        if *sheet.sizes().end() > 1 {
            text += &format!("  • {}x {}\n", row.len(), sheet.rows[row[0].row].model.name.as_ref().unwrap());
        }
        if is_app {
            text.extend(list(row).iter().map(|weapon| format!("     ◦ {weapon}\n")));
        } else {
            text.extend(
                row.chunk_by(|a, b| a == b)
                    .map(|alike| format!("      {} with {}\n", alike.len(), list(&alike[..1]).join(", "))),
            );
        }
    }
    text
}

#[test]
fn any_army_reads_back_as_written() {
    let mut factions = read_index(&site(&index_path(Edition::Eleventh)).unwrap());
    factions.dedup_by(|a, b| a.faction == b.faction);
    for seed in seeds(69) {
        let mut rng = Rng::with_seed(seed);
        let pack = Pack::read(
            &site(&pack::path(Edition::Eleventh, &factions[seed as usize % factions.len()].faction)).unwrap(),
        )
        .unwrap();
        let (mut text, mut expected) = (format!("{}\n", pack.name), Vec::new());
        for sheet in (0..8).map(|_| &pack.sheets[rng.usize(..pack.sheets.len())]).collect::<Vec<_>>() {
            let mut models = loadout::muster(sheet, rng.i32(sheet.sizes()).max(1));
            let (mut counts, names) = (loadout::totals(&models), sheet.weapon_names());
            let Some(extra) = rng.choice(&names) else { continue };
            loadout::add(&mut counts, extra, 1);
            loadout::arm(sheet, &mut models, &counts);
            if models.iter().all(|model| !model.weapons.is_empty()) {
                text += &write(sheet, &models, seed % 2 == 0);
                counts.sort();
                expected.push((sheet.name.clone(), models.len() as i32, counts));
            }
        }
        let mut reading = read(&text);
        reading.list().unwrap();
        assert_eq!(
            (reading.units.len(), &reading.doubts[..]),
            (expected.len(), &[][..]),
            "seed {seed}:\n{text}"
        );
        for (unit, expected) in reading.units.iter_mut().zip(expected) {
            unit.weapons.sort();
            assert_eq!(
                (unit.sheet.name.clone(), unit.models, unit.weapons.clone()),
                expected,
                "seed {seed}:\n{text}"
            );
        }
    }
}

#[test]
fn a_spoilt_list_gives_a_sound_army_or_a_message() {
    for seed in seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let mut letters: Vec<char> = sample(LISTS[rng.usize(..LISTS.len())]).chars().collect();
        for _ in 0..rng.usize(1..8) {
            let (from, to) = (rng.usize(..letters.len()), rng.usize(..letters.len()));
            let piece: Vec<char> = letters
                .iter()
                .skip(from)
                .take(rng.usize(..30))
                .copied()
                .chain(rng.choice("09x(:,\né".chars().collect::<Vec<_>>()))
                .collect();
            letters.splice(to..letters.len().min(to + rng.usize(..30)), piece);
        }
        match try_read(letters.iter().collect::<String>(), &Fixes::default())
            .and_then(|reading| reading.list())
        {
            Ok(army) => army.check().unwrap(),
            Err(problem) => assert!(problem.message.len() > 10, "seed {seed}"),
        }
    }
}
