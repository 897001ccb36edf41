//! What an army list says of a unit, beyond its datasheet, size and weapon counts.

use plaguetally_rules::{
    Edition, Weapon,
    book::{self, Kind, Source},
    is_default,
};
use serde::{Deserialize, Serialize};

use crate::{
    loadout::{self, Armed, Counts},
    pack::Sheet,
    search::fold,
    side::Side,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Listed {
    /// A kind of model, a number of them, and the weapons of each. It lapses when the counts are changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kits: Vec<(String, i32, Vec<String>)>,
    /// A size, and the cost at that size.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub enhancement: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gear: Vec<String>,
    /// Words under the unit that were not understood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// Weapons that the datasheet lacks, as the list's file has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
}

impl Listed {
    pub fn kits(sheet: &Sheet, models: &[Armed]) -> Vec<(String, i32, Vec<String>)> {
        let name = |model: &Armed| sheet.rows[model.row].model.name.clone().unwrap_or_default();
        models
            .chunk_by(|a, b| a == b)
            .map(|alike| (name(&alike[0]), alike.len() as i32, alike[0].weapons.clone()))
            .collect()
    }

    /// The models as listed, while they still add up to this size and these weapons.
    pub fn models(&self, sheet: &Sheet, size: i32, wanted: &Counts) -> Option<Vec<Armed>> {
        let mut models = Vec::new();
        for (name, count, weapons) in &self.kits {
            let row = sheet.rows.iter().position(|row| row.model.name.as_ref() == Some(name))?;
            let is_known = weapons.len() <= 100
                && weapons.iter().all(|name| sheet.weapon_names().contains(&name.as_str()));
            let count =
                Some(*count).filter(|count| is_known && (1..=size - models.len() as i32).contains(count))?;
            models.extend(vec![Armed { row, weapons: weapons.clone() }; count as usize]);
        }
        (models.len() as i32 == size && loadout::totals(&models) == *wanted).then_some(models)
    }

    /// For a unit that no leader has joined yet.
    pub fn apply(&self, edition: Edition, side: &mut Side) {
        if let Some((size, cost)) = self.points.filter(|&(size, _)| size == side.unit.model_count()) {
            let each = (f64::from(cost) * 1000.0 / f64::from(size)).round() / 1000.0;
            side.unit.models.iter_mut().for_each(|model| model.points = Some(each));
        }
        let is_ours = side.is_death_guard();
        for name in self.enhancement.iter().chain(&self.gear) {
            let rule = book::rules(edition)
                .find(|rule| is_ours && rule.source() != Source::Core && fold(rule.name) == fold(name));
            let unit = &mut side.unit;
            match rule {
                Some(rule) if matches!(rule.kind, Kind::Enhancement(_)) && !rule.remote => {
                    let bearer = rule.bearer(unit).and_then(|line| unit.models.get_mut(line));
                    match bearer {
                        Some(model) => model.rules.push(rule.id()),
                        None => unit.models.iter_mut().for_each(|model| model.rules.push(rule.id())),
                    }
                }
                Some(_) => {}
                None if unit.unmodelled.iter().any(|own| fold(own).starts_with(&fold(name))) => {}
                None => unit.unmodelled.push(name.clone()),
            }
        }
        if !self.left_out.is_empty() {
            side.notes.push(format!("left out of its list entry: {}.", self.left_out.join(", ")));
        }
        if !self.weapons.is_empty() {
            side.notes.push("some of its weapons have the numbers of the list's own file.".into());
        }
    }
}
