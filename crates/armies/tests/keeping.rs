//! Links, saves and backups. The files in `frozen/` were written by released versions: never edit them.
#![cfg(test)]

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use plaguetally_armies::{
    duel::Duel,
    link,
    matchup::{Matchup, Who},
    saves::{self, Current, Kept, Save, Shelf, Store},
    summary,
};
use plaguetally_rules::Problem;

#[derive(Default)]
struct Memory {
    items: RefCell<BTreeMap<String, String>>,
    most_items: Option<usize>,
    ids: Cell<u32>,
}

impl Store for Memory {
    fn keys(&self) -> Result<Vec<String>, Problem> {
        Ok(self.items.borrow().keys().cloned().collect())
    }

    fn get(&self, key: &str) -> Result<Option<String>, Problem> {
        Ok(self.items.borrow().get(key).cloned())
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Problem> {
        let mut items = self.items.borrow_mut();
        if Some(items.len()) == self.most_items && !items.contains_key(key) {
            return Err(Problem::new("storage", "", "full"));
        }
        items.insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<(), Problem> {
        self.items.borrow_mut().remove(key);
        Ok(())
    }

    fn new_id(&self) -> String {
        self.ids.replace(self.ids.get() + 1).to_string()
    }
}

fn named(name: &str) -> Matchup {
    let mut matchup = Matchup::default();
    matchup.yours.unit.name = Some(name.into());
    matchup
}

fn save(name: &str, unit: &str) -> Save {
    Save::new(name, Kept::Matchup(named(unit).into()))
}

fn names(store: &Memory) -> Vec<String> {
    Shelf::read(store).unwrap().saves.into_iter().map(|(_, save)| save.name).collect()
}

fn pack(json: &[u8]) -> String {
    format!("v1.{}", BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json, 6)))
}

#[test]
fn a_link_holds_any_text() {
    let matchup = named("<b>\u{1}\u{1f}\",\" #ünï 🦠 \"melee\"\n");
    let fragment = link::write(&matchup);
    assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)));
    assert_eq!(link::read(&fragment).unwrap(), matchup);
    assert_eq!(link::read(&format!(" https://example.org/tools/#{fragment}). ")).unwrap(), matchup);
}

#[test]
fn every_cut_and_every_changed_letter_is_noticed() {
    let fragment = link::write(&Matchup::default());
    for at in 0..fragment.len() {
        assert_eq!(link::read(&fragment[..at]).unwrap_err().code, "damaged-link", "cut at {at}");
        let mut altered = fragment.clone();
        altered.replace_range(at..=at, if &fragment[at..=at] == "Q" { "g" } else { "Q" });
        // A few bits are padding, and change nothing.
        assert!(
            link::read(&altered).ok().is_none_or(|matchup| matchup == Matchup::default()),
            "altered at {at}"
        );
    }
}

#[test]
fn newer_and_oversized_links_say_so() {
    let message = |fragment: &str| link::read(fragment).unwrap_err().message;
    assert!(message("v2.abc").contains("newer release"));
    let json = serde_json::to_string(&Matchup::default()).unwrap();
    assert!(
        message(&pack(json.replace("\"phase\"", "\"novelty\":1,\"phase\"").as_bytes()))
            .contains("newer release")
    );
    assert!(
        message(&pack(json.replace("\"count\":2", "\"count\":2000").as_bytes())).contains("from 1 to 200")
    );
    assert!(message(&pack(&vec![b' '; 5_000_000])).contains("limit of 500 KB"));
}

#[test]
fn a_taken_name_keeps_both_saves() {
    let store = Memory::default();
    for unit in ["Ours", "Theirs", "Ours", "Theirs"] {
        saves::add(&store, save("Round one", unit)).unwrap();
    }
    assert_eq!(names(&store), ["Round one", "Round one (2)"]);
}

#[test]
fn a_backup_restores_whole_or_not_at_all() {
    let old = Memory::default();
    for name in ["A", "B", "C"] {
        saves::add(&old, save(name, name)).unwrap();
    }
    let backup = Shelf::read(&old).unwrap().backup();

    let small = Memory { most_items: Some(3), ..Memory::default() };
    saves::add(&small, save("Mine", "Mine")).unwrap();
    assert_eq!(saves::restore(&small, &backup).unwrap_err().message, "full");
    assert!(
        saves::restore(&small, &backup.replace("\"wounds\":4", "\"wounds\":0"))
            .unwrap_err()
            .to_string()
            .starts_with("saves[0]")
    );
    assert_eq!(saves::restore(&small, &backup[..backup.len() - 9]).unwrap_err().code, "invalid-json");
    assert_eq!(names(&small), ["Mine"]);

    let new = Memory::default();
    assert_eq!(saves::restore(&new, &format!("\u{feff}{backup}")), Ok(3));
    assert_eq!(saves::restore(&new, &backup), Ok(0));
    assert_eq!(Shelf::read(&new).unwrap().backup(), backup);
}

#[test]
fn unreadable_text_is_never_overwritten() {
    let store = Memory::default();
    Current::write(&store, &named("First"), false).unwrap();
    saves::add(&store, save("Kept", "Kept")).unwrap();
    store.items.borrow_mut().values_mut().for_each(|text| text.truncate(40));
    let damaged = store.items.borrow().clone();

    assert!(Current::read(&store).unwrap().is_lost);
    Current::write(&store, &named("Second"), true).unwrap();
    saves::add(&store, save("Kept", "Other")).unwrap();
    assert_eq!(Current::read(&store).unwrap().matchup, Some(named("Second")));
    assert_eq!(Shelf::read(&store).unwrap().unreadable.len(), 1);
    assert!(damaged.iter().all(|(key, text)| store.items.borrow()[key] == *text));
}

#[test]
fn the_summary_names_only_rules_that_mattered() {
    let mut matchup = named("Two\nlines");
    matchup.yours.unit.rules = vec!["blessings-of-filth".into(), "grotesque-fortitude".into()];
    let line = summary::one_line(&matchup, &Duel::new(&matchup).unwrap(), &[]);
    assert!(line.starts_with("Two lines ×2 vs Terminator"), "{line}");
    assert!(line.contains("(11th, fight; Afflicted, Rattlejoint Ague, Grotesque Fortitude as a what-if, Lethal Ichor). You hit them: 0.5 slain"), "{line}");
}

#[test]
fn version_1_still_opens() {
    let linked = link::read(include_str!("frozen/link-v1.txt")).unwrap();
    let duel = Duel::new(&linked).unwrap();
    assert_eq!(
        [duel.you.sentence(), duel.they.sentence()],
        ["0.5 slain, wipe <0.1%", "0.5 slain, wipe 2.0%"]
    );

    let items = serde_json::from_str(include_str!("frozen/storage-v1.json")).unwrap();
    let device = Memory { items: RefCell::new(items), ..Memory::default() };
    assert_eq!(Current::read(&device).unwrap().matchup, Some(linked));
    let restored = Memory::default();
    saves::restore(&restored, include_str!("frozen/backup-v1.json")).unwrap();
    for store in [device, restored] {
        // Written out again, nothing is missing.
        let whole = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap();
        assert_eq!(
            whole(&Shelf::read(&store).unwrap().backup()),
            whole(include_str!("frozen/backup-v1.json"))
        );
    }
}

#[test]
fn version_1_lists_and_screens_still_open() {
    let linked = link::read(include_str!("frozen/link-v1-fight.txt")).unwrap();
    assert_eq!(
        (linked.screen.name(), linked.setting("fight.rounds"), linked.allies.len()),
        ("Fight", Some(3), 1)
    );
    assert!(
        linked.yours.unit.has_rule("command-re-roll") && linked.yours.unit.has_rule("furnace-of-plagues")
    );

    let items = serde_json::from_str(include_str!("frozen/storage-v1-lists.json")).unwrap();
    let device = Memory { items: RefCell::new(items), ..Memory::default() };
    assert_eq!(Current::read(&device).unwrap().matchup, Some(linked));
    let lists = Who::BOTH.map(|who| saves::fielded::read(&device, who).unwrap());
    assert_eq!(lists.map(|army| (army.units.len(), army.points().round())), [(3, 505.0), (3, 215.0)]);
    for (key, save) in Shelf::read(&device).unwrap().saves {
        assert_eq!(plaguetally_rules::write_json(&save), device.items.borrow()[&key]);
    }
}
