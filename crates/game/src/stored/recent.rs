//! The units last picked, newest first. They are a convenience, so failures pass in silence.

use super::Store;

const KEY: &str = "plaguetally.recent.1";

/// Each is a faction's id and a unit's name.
pub fn read(store: &dyn Store) -> Vec<(String, String)> {
    let text = store.get(KEY).ok().flatten().unwrap_or_default();
    text.lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(faction, name)| (faction.into(), name.into()))
        .collect()
}

pub fn add(store: &dyn Store, faction: &str, name: &str) {
    let newest = format!("{faction}\t{name}");
    let text = store.get(KEY).ok().flatten().unwrap_or_default();
    if text.lines().all(|line| line.contains('\t')) {
        let lines: Vec<&str> =
            [&*newest].into_iter().chain(text.lines().filter(|line| *line != newest)).take(6).collect();
        _ = store.set(KEY, &lines.join("\n"));
    }
}
