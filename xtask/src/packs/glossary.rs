//! The names of factions, detachments, enhancements and wargear, for reading army lists.

use plaguetally_armies::{
    glossary::{Faction, Glossary},
    pack::Pack,
    search::fold,
};
use plaguetally_rules::book::{self, DEATH_GUARD, Detachment, Kind};
use serde_json::Value;

use super::source::{Bundle, items, text};

pub fn read(bundle: &Bundle, packs: &[Pack]) -> Glossary {
    let names = |collection| distinct(bundle.all(collection).map(|record| text(&record["name"])));
    Glossary {
        factions: packs.iter().map(|pack| faction(bundle, pack)).collect(),
        gear: names("wargear"),
        dispositions: names("force_dispositions"),
    }
}

fn faction(bundle: &Bundle, pack: &Pack) -> Faction {
    let id = pack.faction.as_str();
    let records: Vec<&Value> = bundle
        .all("factions")
        .filter(|record| record["id"] == id || record["parent_faction_id"] == id)
        .collect();
    // The keyword that all its units share, such as Heretic Astartes.
    let units = bundle.of(id, "units");
    let keywords = units.iter().take(1).flat_map(|unit| items(&unit["faction_keywords"]));
    let shared = keywords.filter(|&keyword| {
        2 * units.iter().filter(|unit| items(&unit["faction_keywords"]).any(|own| own == keyword)).count()
            > units.len()
    });
    let others =
        records.iter().flat_map(|record| items(&record["aliases"]).chain([&record["name"]])).chain(shared);
    let names = distinct([pack.name.as_str()].into_iter().chain(others.map(text)));
    let rules = bundle.all("allied_rules").filter(|rule| {
        items(&rule["army_keywords_any"]).any(|keyword| names.iter().any(|name| keyword == name))
    });
    let allies = rules.flat_map(|rule| {
        let is_lent = |unit: &&Value| {
            rule["source_faction_id"].is_null()
                && items(&rule["source_datasheet_ids"]).any(|id| *id == unit["id"])
        };
        bundle
            .all("units")
            .filter(is_lent)
            .map(|unit| &unit["faction_id"])
            .chain([&rule["source_faction_id"]])
            .map(text)
            .collect::<Vec<_>>()
    });
    let detachments: Vec<&Value> = bundle
        .all("detachments")
        .filter(|own| {
            own["game_modes"].is_null() && records.iter().any(|record| record["id"] == own["faction_id"])
        })
        .collect();
    let enhancements = bundle
        .all("enhancements")
        .filter(|own| detachments.iter().any(|detachment| detachment["id"] == own["detachment_id"]));
    let is_ours = id == DEATH_GUARD;
    let our_detachments =
        Detachment::ALL.into_iter().filter(|own| is_ours && own.is_in(pack.edition)).map(Detachment::name);
    let our_enhancements = book::rules(pack.edition)
        .filter(|rule| is_ours && matches!(rule.kind, Kind::Enhancement(_)))
        .map(|rule| rule.name);
    Faction {
        id: id.into(),
        allies: distinct(allies.filter(|&ally| ally != id)),
        names,
        detachments: distinct(
            our_detachments.map(|name| name as &str).chain(detachments.iter().map(|own| text(&own["name"]))),
        ),
        enhancements: distinct(
            our_enhancements.map(|name| name as &str).chain(enhancements.map(|own| text(&own["name"]))),
        ),
    }
}

/// Without remarks such as "(Aura)".
fn distinct<'n>(names: impl Iterator<Item = &'n str>) -> Vec<String> {
    let mut seen = std::collections::HashSet::from([String::new()]);
    names
        .filter_map(|name| name.split(" (").next())
        .filter(|name| seen.insert(fold(name)))
        .map(str::to_owned)
        .collect()
}
