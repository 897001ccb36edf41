//! Datasheets as the source has them. Until `abilities` sorts them out, `unmodelled` holds every ability.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use plaguetally_format::{Defence, Edition, Model, Only, Several};
use plaguetally_rulebook::Rulebook;
use plaguetally_units::{
    pack::{Pack, Row, Sheet},
    search::fold,
};
use serde_json::{Value, json};

use super::{
    source::{Bundle, find, items, number, text},
    weapons,
};

struct Faction<'b> {
    bundle: &'b Bundle,
    ability_names: &'b HashMap<&'b str, &'b str>,
    record: &'b Value,
    /// Its abilities and army rules are written in `data/rules`.
    has_book: bool,
    units: Vec<&'b Value>,
    weapons: Vec<&'b Value>,
    compositions: Vec<&'b Value>,
    options: Vec<&'b Value>,
    priced: Vec<&'b Value>,
}

/// `dangling` names the units that are known to list weapons which the source lacks.
pub fn read(
    book: &Rulebook,
    edition: Edition,
    bundle: &Bundle,
    prices: &Bundle,
    dangling: &[String],
) -> Result<Vec<Pack>> {
    let ability_names = bundle
        .all("abilities")
        .map(|ability| (text(&ability["ability_id"]), text(&ability["name"])))
        .collect();
    let mut packs = Vec::new();
    for record in bundle.all("factions") {
        let id = text(&record["id"]);
        let faction = Faction {
            bundle,
            ability_names: &ability_names,
            record,
            has_book: book.faction(id).is_some(),
            // Combat Patrol has its own datasheets.
            units: bundle.of(id, "units").into_iter().filter(|unit| unit["game_modes"].is_null()).collect(),
            weapons: bundle.of(id, "weapons"),
            compositions: bundle.of(id, "unit_compositions"),
            options: bundle.of(id, "wargear_options"),
            priced: prices.of(id, "units"),
        };
        let sheet = |unit: &&Value| {
            faction.sheet(unit, dangling).with_context(|| format!("{edition} {id} {}", unit["name"]))
        };
        let mut sheets: Vec<Sheet> = faction.units.iter().map(sheet).collect::<Result<_>>()?;
        sheets.sort_by_key(|sheet| fold(&sheet.name));
        packs.extend((!sheets.is_empty()).then(|| Pack {
            edition,
            faction: id.into(),
            name: text(&record["name"]).into(),
            date: String::new(),
            book: None,
            sheets,
        }));
    }
    Ok(packs)
}

impl Faction<'_> {
    fn sheet(&self, unit: &Value, dangling: &[String]) -> Result<Sheet> {
        let name = text(&unit["name"]).to_owned();
        let composition = find(&self.compositions, "unit_id", &unit["id"]);
        let fallback =
            [json!({"name": name, "min": unit["model_count"]["min"], "max": unit["model_count"]["max"]})];
        let rows: Vec<&Value> =
            composition.map_or_else(|| fallback.iter().collect(), |found| items(&found["models"]).collect());
        let mut sheet = Sheet { name, ..Sheet::default() };

        let defaults = rows.iter().flat_map(|row| items(&row["default_weapon_ids"]));
        let options = self.options.iter().filter(|option| option["unit_id"] == unit["id"]);
        let options = options.flat_map(|option| {
            items(&option["replacement_choice"]).flat_map(items).chain(items(&option["replacement"]))
        });
        // Defaults and options also list gear that is no weapon.
        for id in items(&unit["weapon_ids"])
            .chain(defaults.chain(options).filter(|id| self.weapon_name(id).is_some()))
        {
            let Some(weapon) = find(&self.weapons, "id", id) else {
                ensure!(dangling.contains(&sheet.name), "weapon {id} is missing from the source");
                sheet.notes = vec!["the data lacks some of its weapons.".into()];
                continue;
            };
            let profiles = weapons::profiles(weapon)?;
            let known = |name: &str| sheet.profiles(name).next().is_some();
            if !known(text(&weapon["name"])) {
                sheet.armoury.extend(profiles);
            }
        }
        for row in &rows {
            let defaults = items(&row["default_weapon_ids"]).filter_map(|id| self.weapon_name(id));
            let weapons = defaults
                .filter_map(|name| Some(sheet.profiles(name).next()?.base_name().to_owned()))
                .collect();
            let (model, is_guess) = model(unit, row, rows.len())?;
            if is_guess {
                sheet.notes.push(format!(
                    "the data has no stat line for {}, so the nearest is used.",
                    text(&row["name"])
                ));
            }
            sheet.rows.push(Row { model, most: number(&row["max"]).context("no size")?, weapons });
        }
        if !sheet.armoury.is_empty() && sheet.rows.iter().all(|row| row.weapons.is_empty()) {
            sheet.notes.push("the data has no default weapons for it; choose them.".into());
        }
        let is_melee = |name: &String| sheet.profiles(name).any(|weapon| weapon.is_melee());
        let is_unarmed = sheet.rows.iter().any(|row| !row.weapons.is_empty())
            && !sheet.rows.iter().flat_map(|row| &row.weapons).any(is_melee);
        if is_unarmed && sheet.armoury.iter().any(|weapon| weapon.is_melee()) {
            sheet.notes.push("the data has no default melee weapon for it; choose one.".into());
        }
        fill_to(&mut sheet, number(&unit["model_count"]["min"]).unwrap_or(1));
        if rows.len() > 1 && items(&unit["keywords"]).any(|keyword| keyword == "Character") {
            sheet.notes.push(
                "the data does not say which of its models are characters; check under Numbers.".into(),
            );
        }

        let army_rules = items(&self.record["faction_rule_ids"]).chain([&self.record["faction_rule_id"]]);
        let army_rules = army_rules.filter(|id| !id.is_null() && !self.has_book);
        let name = |id: &Value| {
            self.ability_names
                .get(text(id))
                .map_or_else(|| weapons::title(&text(id).replace('-', " ")), |&name| name.into())
        };
        sheet.unmodelled = items(&unit["ability_ids"]).chain(army_rules).map(name).collect();
        let is_merged = |other: &Value| {
            other["id"] == unit["id"]
                && other["faction_id"] != unit["faction_id"]
                && other["ability_ids"] == unit["ability_ids"]
        };
        if !self.has_book && self.bundle.all("units").any(is_merged) {
            sheet.notes.push("the data merges its abilities with other factions' versions of it.".into());
        }
        sheet.keywords = items(&unit["keywords"])
            .chain(items(&unit["faction_keywords"]))
            .map(|keyword| text(keyword).to_owned())
            .collect();
        sheet.points = points(find(&self.priced, "id", &unit["id"]).unwrap_or(unit));
        sheet.swaps = self.swaps(unit, &sheet);
        sheet.leads = self.leads(unit);
        Ok(sheet)
    }

    fn weapon_name(&self, id: &Value) -> Option<&str> {
        find(&self.weapons, "id", id).map(|weapon| text(&weapon["name"]))
    }

    fn swaps(&self, unit: &Value, sheet: &Sheet) -> Vec<(String, String)> {
        let known = |id: &Value| Some(sheet.profiles(self.weapon_name(id)?).next()?.base_name().to_owned());
        let mut swaps = Vec::new();
        for option in self.options.iter().filter(|option| option["unit_id"] == unit["id"]) {
            let new: Vec<String> = items(&option["replacement_choice"])
                .flat_map(items)
                .chain(items(&option["replacement"]))
                .filter_map(known)
                .collect();
            let olds: Vec<String> =
                items(&option["replaces"]).filter_map(known).filter(|old| !new.contains(old)).collect();
            for new in new {
                // Where a pair replaces a pair, a gun takes the gun's place.
                let is_melee = |name: &str| sheet.profiles(name).any(|weapon| weapon.is_melee());
                let old = olds.iter().find(|old| is_melee(old) == is_melee(&new)).or(olds.first());
                let swap = old.map(|old| (new, old.clone())).filter(|swap| !swaps.contains(swap));
                swaps.extend(swap);
            }
        }
        // A champion's options are listed first, and the rank and file's should win.
        swaps.reverse();
        swaps
    }

    /// Leaders' records name no faction, so they are matched against this faction's own units.
    fn leads(&self, unit: &Value) -> Vec<String> {
        let records: Vec<&Value> = self
            .bundle
            .all("leader_attachments")
            .filter(|record| record["leader_id"] == unit["id"])
            .collect();
        let can_lead = |other: &&&Value| {
            records.iter().any(|record| {
                let by_keyword =
                    items(&record["eligible_bodyguard_keywords"]).any(|keyword| *keyword == other["name"]);
                by_keyword || items(&record["eligible_bodyguard_ids"]).any(|id| *id == other["id"])
            })
        };
        self.units.iter().filter(can_lead).map(|other| text(&other["name"]).to_owned()).collect()
    }
}

/// Also returns whether the stat line had to be guessed.
fn model(unit: &Value, row: &Value, rows: usize) -> Result<(Model, bool)> {
    let profiles: Vec<&Value> = items(&unit["profiles"]).collect();
    let names = [fold(text(&row["name"])), fold(text(&row["profile_name"]))];
    let named =
        names.iter().find_map(|name| profiles.iter().find(|profile| fold(text(&profile["name"])) == *name));
    let likeness = |profile: &&&Value| {
        let own = fold(text(&profile["name"]));
        let shared = own.split(' ').filter(|word| names[0].split(' ').any(|other| other == *word)).count();
        (shared, usize::MAX - own.len())
    };
    let profile = named.or_else(|| profiles.iter().max_by_key(likeness)).context("no stat line")?;
    let is_guess = named.is_none() && profiles.len() > 1 && likeness(&profile).0 == 0;

    let limited = [("invuln_sv_ranged", Only::Ranged), ("invuln_sv_melee", Only::Melee)]
        .into_iter()
        .filter_map(|(key, only)| {
            Some(Defence {
                invulnerable: Some(number(&profile[key])?),
                only: Some(only),
                ..Defence::default()
            })
        });
    let stat = |key: &str| number(&profile[key]).with_context(|| format!("no {key}"));
    let is_character = items(&unit["keywords"]).any(|keyword| keyword == "Character");
    let is_first = items(&unit["profiles"]).next() == Some(profile);
    let model = Model {
        name: Some(text(&row["name"]).to_owned()),
        count: number(&row["min"]).context("no size")?,
        toughness: stat("T")?,
        save: stat("Sv")?,
        wounds: stat("W")?,
        invulnerable: number(&profile["invuln_sv"]),
        // In a character's retinue, the character has the most wounds.
        character: is_character
            && (rows == 1
                || (row["max"] == 1 && is_toughest(profile, &profiles) && (is_first || named.is_some()))),
        movement: number(&profile["M"]),
        leadership: number(&profile["Ld"]),
        defence: Several(limited.collect()),
        ..Model::default()
    };
    Ok((model, is_guess))
}

fn is_toughest(profile: &Value, profiles: &[&Value]) -> bool {
    profiles.iter().all(|other| number(&other["W"]) <= number(&profile["W"]))
}

/// A few units' rows add up to less than their smallest size.
fn fill_to(sheet: &mut Sheet, smallest: i32) {
    let short = smallest - sheet.sizes().start();
    if let Some(row) = sheet
        .rows
        .iter_mut()
        .max_by_key(|row| row.most)
        .filter(|row| short > 0 && row.model.count + short <= row.most)
    {
        row.model.count += short;
    }
}

/// For the first copy of the unit in an army.
fn points(unit: &Value) -> Vec<(i32, i32)> {
    let first =
        items(&unit["points"]).filter(|band| number(&band["unit_count_min"]).is_none_or(|copy| copy <= 1));
    let mut points: Vec<(i32, i32)> = first
        .filter_map(|band| {
            Some((number(&band["models_max"]).or(number(&band["models"]))?, number(&band["cost"])?))
        })
        .collect();
    points.sort_unstable();
    points.dedup_by_key(|band| band.0);
    points
}
