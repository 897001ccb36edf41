//! The unit packs, and units built from them.
#![cfg(test)]

use std::fs;

use plaguetally_armies::{
    duel::Duel,
    loadout,
    matchup::{Matchup, Side, Who},
    menu::Menu,
    pack::{self, Pack},
    pick::Pick,
    search::{Entry, index_path, read_index, search},
    stock,
};
use plaguetally_rules::{Edition, Phase};

const EDITIONS: [Edition; 2] = [Edition::Tenth, Edition::Eleventh];

fn public(path: &str) -> String {
    fs::read_to_string(format!("{}/../../public/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn index(edition: Edition) -> Vec<Entry> {
    read_index(&public(&index_path(edition)))
}

fn load(edition: Edition, faction: &str) -> Pack {
    Pack::read(&public(&pack::path(edition, faction))).unwrap()
}

fn pick(pack: &Pack, name: &str) -> Pick {
    Pick::of(pack, pack.sheet(name).unwrap())
}

fn kit(side: &Side) -> Vec<String> {
    let names = |model: &plaguetally_rules::Model| {
        let mut names: Vec<&str> = model.weapons.iter().map(|weapon| weapon.base_name()).collect();
        names.dedup();
        format!("{} {}", model.count, names.join(", "))
    };
    side.unit.models.iter().map(names).collect()
}

#[test]
fn every_unit_can_attack_and_be_attacked() {
    for edition in EDITIONS {
        let mut factions = index(edition);
        let units = factions.len();
        factions.dedup_by(|a, b| a.faction == b.faction);
        assert_eq!((factions.len(), units / 100), (23, 10));
        let mut matchup = Matchup::default();
        matchup.set_edition(edition);
        let ours = load(edition, "death-guard");
        matchup.yours.field(pick(&ours, "Plague Marines").build(&ours).unwrap());
        for pack in factions.iter().map(|entry| load(edition, &entry.faction)) {
            for sheet in &pack.sheets {
                // Its default, and its largest size with a leader and one of everything.
                let everything = sheet.weapon_names().into_iter().map(|name| (name.to_owned(), 1)).collect();
                let leaders =
                    pack.leaders_of(&sheet.name).take(1).map(|leader| Pick::of(&pack, leader)).collect();
                let largest = Pick {
                    models: *sheet.sizes().end(),
                    weapons: Some(everything),
                    leaders,
                    ..Pick::of(&pack, sheet)
                };
                for (pick, phase) in [Pick::of(&pack, sheet), largest]
                    .iter()
                    .flat_map(|pick| [(pick, Phase::Fight), (pick, Phase::Shooting)])
                {
                    (matchup.theirs, matchup.phase) = (pick.build(&pack).unwrap(), phase);
                    let duel = Duel::new(&matchup)
                        .unwrap_or_else(|problem| panic!("{edition} {}: {problem}", sheet.name));
                    for strike in [duel.you, duel.they] {
                        assert!(
                            (strike.report.wounds_lost.iter().sum::<f64>() - 1.0).abs() < 1e-11,
                            "{}",
                            sheet.name
                        );
                        assert!(
                            strike.report.warnings.iter().all(|warning| warning.code != "what-if"),
                            "{:?}",
                            strike.report.warnings
                        );
                    }
                }
            }
        }
        for (faction, name) in stock::TARGETS {
            load(edition, faction).sheet(name).unwrap();
        }
    }
}

#[test]
fn corrections_reach_the_packs() {
    let weapon = |edition, unit: &str, name: &str| {
        let pack = load(edition, "death-guard");
        let weapon = pack.sheet(unit).unwrap().profiles(name).next().unwrap();
        format!("{:?} S{} AP{} {}", weapon.skill, weapon.strength, weapon.ap, weapon.abilities.join(", "))
    };
    assert_eq!(weapon(Edition::Tenth, "Plague Marines", "Boltgun"), "Some(3) S4 AP0 Lethal Hits");
    assert_eq!(weapon(Edition::Eleventh, "Plague Marines", "Boltgun"), "Some(3) S5 AP-1 Lethal Hits");
    for edition in EDITIONS {
        assert_eq!(weapon(edition, "Defiler", "Hades battle cannon"), "Some(3) S10 AP-1 Blast, Lethal Hits");
        let pack = load(edition, "death-guard");
        assert!(
            pack.sheet("Defiler")
                .unwrap()
                .armoury
                .iter()
                .flat_map(|weapon| &weapon.abilities)
                .all(|ability| !ability.starts_with("Rapid"))
        );
        let spawn = pack.sheet("Chaos Spawn").unwrap();
        assert_eq!(
            (&spawn.rows[0].model.rules[..], spawn.scouts, spawn.rows[0].model.feel_no_pain),
            (&["lethal-ichor".to_owned()][..], 6, Some(5))
        );
        assert_eq!(pack.sheet("Mortarion").unwrap().rows[0].model.damaged, Some(6));
        assert_eq!(
            pack.sheet("Plague Marines").unwrap().cost(10),
            Some(if edition == Edition::Tenth { 190 } else { 175 })
        );
        assert_eq!(pack.sheets.len(), 36);
    }
}

#[test]
fn special_weapons_replace_default_ones_on_separate_models() {
    let pack = load(Edition::Eleventh, "death-guard");
    let (sheet, mut marines) = (pack.sheet("Plague Marines").unwrap(), pick(&pack, "Plague Marines"));
    let mut counts = marines.counts(sheet);
    for (name, by) in
        [("Plasma gun", 1), ("Heavy plague weapon", 1), ("Power fist", 1), ("Meltagun", 1), ("Meltagun", -1)]
    {
        loadout::step(sheet, 5, &mut counts, name, by);
    }
    marines.weapons = Some(counts);
    marines.resize(sheet, 7);
    let mut lines = kit(&marines.build(&pack).unwrap());
    lines.sort();
    assert_eq!(
        lines,
        [
            "1 Boltgun, Power fist",
            "1 Heavy plague weapon, Plague knives",
            "1 Plague knives, Plasma gun",
            "4 Boltgun, Plague knives"
        ]
    );
}

#[test]
fn a_leader_brings_its_abilities_and_legal_stratagems_come_first() {
    let pack = load(Edition::Eleventh, "death-guard");
    let led =
        Pick { leaders: vec![pick(&pack, "Lord of Contagion")], ..pick(&pack, "Deathshroud Terminators") };
    let mut matchup = Matchup::default();
    matchup.yours.field(led.build(&pack).unwrap());
    matchup.yours.unit.detachments = vec!["death-lords-chosen".into()];
    assert_eq!(
        (matchup.yours.title().as_str(), matchup.yours.points()),
        ("Deathshroud Terminators ×3 + Lord of Contagion", 260.0)
    );
    let menu = Menu::new(&matchup, Who::You, true);
    let names =
        |rules: &[&plaguetally_rules::book::Rule]| rules.iter().map(|rule| rule.name).collect::<Vec<_>>();
    assert_eq!(names(&menu.automatic), ["Vector of Disease", "Silent Bodyguard"]);
    let stratagems = names(&menu.stratagems);
    let place = |name| stratagems.iter().position(|own| *own == name).unwrap();
    assert!(
        place("Grim Reapers") < place("Epic Challenge")
            && place("Epic Challenge") < place("Disgustingly Resilient")
    );
}

#[test]
fn the_search_forgives_accents_typos_and_order() {
    let entries = index(Edition::Eleventh);
    for (typed, faction, name) in [
        ("kharn", "world-eaters", "Khârn the Betrayer"),
        ("belakor", "chaos-daemons", "Be’lakor"),
        ("deathshorud", "death-guard", "Deathshroud Terminators"),
        ("death shroud", "death-guard", "Deathshroud Terminators"),
        ("MARINES plauge", "death-guard", "Plague Marines"),
        ("spawn", "death-guard", "Chaos Spawn"),
        ("spawn world eaters", "world-eaters", "Chaos Spawn"),
        ("space marine hellblaster", "adeptus-astartes", "Hellblaster Squad"),
        ("intercesor squad", "adeptus-astartes", "Intercessor Squad"),
    ] {
        let best = search(&entries, typed, 5)[0];
        assert_eq!(
            (best.faction.as_str(), best.name.to_lowercase()),
            (faction, name.to_lowercase()),
            "{typed}"
        );
    }
    assert!(search(&entries, "qqqqzz", 5).is_empty());
}

#[test]
fn every_keyword_that_a_rule_needs_is_on_some_datasheet() {
    use plaguetally_rules::book::{self, Need};
    for edition in EDITIONS {
        let pack = load(edition, book::DEATH_GUARD);
        let units: Vec<Side> =
            pack.sheets.iter().map(|sheet| Pick::of(&pack, sheet).build(&pack).unwrap()).collect();
        for rule in book::rules(edition) {
            for need in rule.needs {
                let Need::Keyword(any) = need else { continue };
                let is_met = units.iter().any(|side| any.iter().any(|word| side.unit.has_keyword(word)));
                assert!(is_met, "{edition}: {} needs {any:?}", rule.name);
            }
        }
    }
}
