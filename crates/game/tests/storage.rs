//! Saves, backups, and the game in progress in several browser tabs.
#![cfg(test)]

mod support;

use plaguetally_format::{Edition, Problem, Who};
use plaguetally_game::{
    Edit, History, Recruit, Tab, View,
    stored::{
        Current, Memory, Store, backup, link,
        saves::{self, Kept, Save, Saves},
    },
};
use support::*;

/// It has room for three items.
#[derive(Default)]
struct Small(Memory);

impl Store for Small {
    fn keys(&self) -> Result<Vec<String>, Problem> {
        self.0.keys()
    }

    fn get(&self, key: &str) -> Result<Option<String>, Problem> {
        self.0.get(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Problem> {
        if self.keys()?.len() == 3 { Err(Problem::new("storage", "", "full")) } else { self.0.set(key, text) }
    }

    fn remove(&self, key: &str) -> Result<(), Problem> {
        self.0.remove(key)
    }

    fn new_id(&self) -> String {
        self.0.new_id()
    }
}

struct BrowserTab(Current, History);

impl BrowserTab {
    fn open(store: &Memory) -> Self {
        let mut current = Current::default();
        let stored = current.open(store).unwrap().0;
        Self(current, History::new(stored.unwrap_or(game([]))))
    }

    fn edit(&mut self, store: &Memory, edit: Edit) {
        self.0.catch_up(store, &mut self.1);
        self.1.apply(book(), edit);
        self.0.keep(store, self.1.game()).unwrap();
    }
}

fn save(name: &str, unit: &str) -> Save {
    Save::new(name, Kept::Matchup(named(unit).into()))
}

fn names(store: &dyn Store) -> Vec<String> {
    Saves::read(store).unwrap().readable.into_iter().map(|(_, save)| save.name).collect()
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
    let file = backup::write(&old, &game([])).unwrap();

    let small = Small::default();
    saves::add(&small, save("Mine", "Mine")).unwrap();
    assert_eq!(backup::restore(&small, &file).unwrap_err().message, "full");
    assert!(
        backup::restore(&small, &file.replace("\"wounds\":4", "\"wounds\":0"))
            .unwrap_err()
            .to_string()
            .starts_with("saves[0]")
    );
    assert_eq!(backup::restore(&small, &file[..file.len() - 9]).unwrap_err().code, "invalid-json");
    assert_eq!(names(&small), ["Mine"]);

    let new = Memory::default();
    assert_eq!(backup::restore(&new, &format!("\u{feff}{file}")).unwrap().new_saves, 3);
    assert_eq!(backup::restore(&new, &file).unwrap().new_saves, 0);
    assert_eq!(Saves::read(&new), Saves::read(&old));
}

#[test]
fn a_backup_knows_which_of_two_lists_of_one_name_is_in_play() {
    let (old, new, wanted) = (Memory::default(), Memory::default(), list("Club night", &["Helbrute"]));
    saves::put(&old, "first", &Save::of_list(list("Club night", &["Poxwalkers"]))).unwrap();
    saves::put(&old, "second", &Save::of_list(wanted.clone())).unwrap();
    saves::add(&new, Save::of_list(list("Club night", &["Typhus"]))).unwrap();
    let file = backup::write(&old, &game([Edit::field_list(Who::They, "second".into(), &wanted)])).unwrap();
    let [yours, theirs] = backup::restore(&new, &file).unwrap().in_play;
    assert_eq!((yours, Current::default().list(&new, &theirs.unwrap()).unwrap().units), (None, wanted.units));
}

#[test]
fn unreadable_text_is_never_overwritten() {
    let store = Memory::default();
    Current::default().keep(&store, &named("First")).unwrap();
    saves::add(&store, save("Kept", "Kept")).unwrap();
    store.texts.borrow_mut().values_mut().for_each(|text| text.truncate(40));
    let damaged = store.texts.borrow().clone();

    assert_eq!(Current::default().open(&store), Ok((None, true)));
    Current::default().keep(&store, &named("Second")).unwrap();
    saves::add(&store, save("Kept", "Other")).unwrap();
    assert_eq!(Current::default().open(&store), Ok((Some(named("Second")), false)));
    assert_eq!(Saves::read(&store).unwrap().unreadable.len(), 1);
    assert!(damaged.iter().all(|(key, text)| store.texts.borrow()[key] == *text));
}

#[test]
fn an_older_tab_adds_to_the_work_of_a_newer() {
    let store = Memory::default();
    let [mut older, mut newer] = [(); 2].map(|()| BrowserTab::open(&store));
    let edits =
        [field(Who::They, unit("Helbrute", &[])), on("disgustingly-resilient"), Edit::Distance(Some(9.0))];
    newer.edit(&store, edits[0].clone());
    older.edit(&store, edits[1].clone());
    newer.edit(&store, edits[2].clone());
    assert_eq!(BrowserTab::open(&store).1.game(), &game(edits));
    older.0.catch_up(&store, &mut older.1);
    assert!(!older.1.can_undo(), "it would take back the other tab's work");
}

#[test]
fn a_link_and_its_lists_are_stored_only_once_it_is_changed() {
    let lists = [list("Ours", &["Typhus"]), list("Theirs", &["Poxwalkers", "Helbrute"])];
    let sent = game(Who::BOTH.map(|who| Edit::field_list(who, who.whose().into(), &lists[who.index()])));
    let fragment = seen(&sent, |matchup| {
        link::write(matchup, View { tab: Tab::Prepare, section: None }, lists.each_ref().map(Some))
    });

    let store = Memory::default();
    let mut tab = BrowserTab::open(&store);
    tab.edit(&store, Edit::Distance(Some(3.0)));
    let before = store.texts.borrow().clone();
    for is_first_time in [true, false] {
        let borrowed = tab.0.borrow(&store, link::read(book(), &fragment).unwrap());
        tab.1.apply(book(), Edit::Open(borrowed.into()));
        assert!(!is_first_time || *store.texts.borrow() == before);
        tab.edit(&store, Edit::Edition(Edition::Tenth));
    }
    assert_eq!(names(&store), ["Before a link: Chaos Spawn ×2 vs Terminator Squad ×5", "Ours", "Theirs"]);
    let BrowserTab(current, history) = BrowserTab::open(&store);
    assert_eq!(
        Who::BOTH.map(|who| current.list(&store, history.game().army(who).list.as_ref().unwrap()).unwrap()),
        lists
    );
}

#[test]
fn a_saved_unit_keeps_its_enhancement_and_no_stratagem() {
    let typhus = || field(Who::You, unit("Deathshroud Terminators", &["Lord of Contagion"]));
    let (store, played) =
        (Memory::default(), game([typhus(), on("furnace-of-plagues"), on("disgustingly-resilient")]));
    let (id, _) = saves::add(
        &store,
        Save::new("Lord", Kept::Unit(seen(&played, |matchup| matchup.unit_to_save(Who::You)).into())),
    )
    .unwrap();
    let Kept::Unit(saved) = saves::get(&store, &id).unwrap().holds else { panic!() };
    let loaded = wounds(&game([Edit::Field(Who::You, Recruit::saved(*saved))]));
    assert_eq!(loaded, wounds(&game([typhus(), on("furnace-of-plagues")])));
    assert_ne!(loaded, wounds(&game([typhus()])));
}

#[test]
fn a_restored_matchup_finds_its_list_and_written_rules_come_too() {
    let (old, new, ours) = (Memory::default(), Memory::default(), list("Ours", &["Typhus"]));
    let rule = plaguetally_format::Rule { id: "own-1".into(), name: "Mine".into(), ..Default::default() };
    saves::put(&old, "list", &Save::of_list(ours.clone())).unwrap();
    saves::add(
        &old,
        Save::new("A game", Kept::Matchup(game([Edit::field_list(Who::You, "list".into(), &ours)]).into())),
    )
    .unwrap();
    let file = backup::write(&old, &game([Edit::WriteRule(rule.clone().into())])).unwrap();
    assert_eq!(backup::restore(&new, &file).unwrap().rules, [rule]);
    let Kept::Matchup(restored) = Saves::read(&new).unwrap().readable.remove(0).1.holds else { panic!() };
    assert_eq!(Current::default().list(&new, &restored.yours.list.unwrap()), Some(ours));
    assert_eq!(backup::restore(&new, &file).unwrap().new_saves, 0);
}

#[test]
fn a_change_to_a_list_is_undone_in_its_turn() {
    let (store, mut history) = (Memory::default(), History::new(game([])));
    let [before, after] =
        [&["Typhus", "Helbrute"][..], &["Typhus"]].map(|units| Save::of_list(list("Ours", units)));
    saves::put(&store, "list", &before).unwrap();
    history.apply(book(), on("disgustingly-resilient"));
    history.change_save(&store, "list", &after, true).unwrap();
    history.undo(&store).unwrap();
    assert_eq!(
        (saves::get(&store, "list"), history.game()),
        (Some(before), &game([on("disgustingly-resilient")]))
    );
    history.redo(&store).unwrap();
    assert_eq!(saves::get(&store, "list"), Some(after));
}
