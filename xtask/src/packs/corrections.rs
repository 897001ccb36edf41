//! Applies `data/corrections.toml`. A correction that changes nothing is an error, so that those which
//! the source has caught up with are removed.

use anyhow::{Context, Result, bail, ensure};
use plaguetally_format::{Edition, Weapon};
use plaguetally_units::pack::{Pack, Sheet};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corrections {
    pub tenth: Source,
    pub eleventh: Source,
    correction: Vec<Correction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub numbers: String,
    pub points: String,
    pub date: String,
    pub dangling: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Correction {
    reason: String,
    edition: Option<Edition>,
    faction: String,
    units: Vec<String>,
    keyword: Option<String>,
    toughness: Option<i32>,
    copy_from: Option<String>,
    weapons: Vec<String>,
    set: Map<String, Value>,
    add: Vec<String>,
    remove: Vec<String>,
    add_keywords: Vec<String>,
    carry: Vec<String>,
    drop: Vec<String>,
    points: Map<String, Value>,
    note: Option<String>,
}

impl Corrections {
    /// The factions whose datasheets are copied into this one's pack.
    pub fn copies(&self, faction: &str) -> Vec<String> {
        self.correction
            .iter()
            .filter(|own| own.faction == faction)
            .filter_map(|own| own.copy_from.clone())
            .collect()
    }

    pub fn apply(&self, edition: Edition, packs: &mut [Pack]) -> Result<()> {
        for correction in
            self.correction.iter().filter(|correction| correction.edition.is_none_or(|own| own == edition))
        {
            correction
                .apply(packs)
                .with_context(|| format!("{edition} edition: \"{}\"", correction.reason))?;
        }
        Ok(())
    }
}

impl Correction {
    fn apply(&self, packs: &mut [Pack]) -> Result<()> {
        ensure!(!self.reason.is_empty(), "a correction needs a reason");
        let place = |faction: &str| {
            packs
                .iter()
                .position(|pack| pack.faction == faction)
                .with_context(|| format!("no faction {faction}"))
        };
        let at = place(&self.faction)?;
        if let Some(other) = &self.copy_from {
            let other = &packs[place(other)?];
            let copies: Vec<Sheet> =
                self.units.iter().map(|name| other.sheet(name).cloned()).collect::<Result<_, _>>()?;
            packs[at].sheets.extend(copies);
        }
        let mut changed = Vec::new();
        for sheet in packs[at].sheets.iter_mut().filter(|sheet| self.concerns(sheet)) {
            let before = sheet.clone();
            self.correct(sheet)?;
            let weapons = sheet.armoury.iter().zip(&before.armoury).filter(|(new, old)| new != old);
            changed.extend(weapons.flat_map(|(weapon, _)| {
                [weapon.base_name().to_owned(), weapon.name.clone().unwrap_or_default()]
            }));
            changed.extend((*sheet != before).then(|| sheet.name.clone()));
        }
        ensure!(!changed.is_empty(), "it changes nothing");
        match self
            .units
            .iter()
            .chain(&self.weapons)
            .chain(self.points.keys())
            .find(|name| !changed.contains(name))
        {
            Some(name) => bail!("it changes nothing for {name}"),
            None => Ok(()),
        }
    }

    fn concerns(&self, sheet: &Sheet) -> bool {
        (self.units.is_empty() || self.units.contains(&sheet.name))
            && self.keyword.as_ref().is_none_or(|keyword| sheet.keywords.contains(keyword))
            && self
                .toughness
                .is_none_or(|toughness| sheet.rows.iter().all(|row| row.model.toughness == toughness))
    }

    fn correct(&self, sheet: &mut Sheet) -> Result<()> {
        let edit = |list: &mut Vec<String>| {
            list.retain(|name| !self.remove.contains(name));
            list.extend(self.add.iter().filter(|name| !list.contains(name)).cloned().collect::<Vec<_>>());
        };
        if self.weapons.is_empty() {
            edit(&mut sheet.unmodelled);
            sheet.rows.iter_mut().try_for_each(|row| self.patch(&mut row.model))?;
        }
        let is_meant = |weapon: &&mut Weapon| {
            self.weapons.iter().any(|name| name == weapon.base_name() || Some(name) == weapon.name.as_ref())
        };
        for weapon in sheet.armoury.iter_mut().filter(is_meant) {
            self.patch(weapon)?;
            edit(&mut weapon.abilities);
        }
        sheet.armoury.retain(|weapon| !self.drop.iter().any(|name| name == weapon.base_name()));
        sheet.rows.iter_mut().for_each(|row| row.weapons.retain(|name| !self.drop.contains(name)));
        for wanted in &self.carry {
            let name = sheet
                .profiles(wanted)
                .next()
                .with_context(|| format!("{} cannot take {wanted}", sheet.name))?
                .base_name()
                .to_owned();
            let copies = |list: &[String], name: &String| list.iter().filter(|own| *own == name).count();
            let short =
                sheet.rows.iter_mut().filter(|row| copies(&row.weapons, &name) < copies(&self.carry, wanted));
            short.for_each(|row| row.weapons.push(name.clone()));
        }
        if let Some(points) = self.points.get(&sheet.name) {
            sheet.points = serde_json::from_value(points.clone())?;
        }
        sheet.keywords.extend(self.add_keywords.iter().cloned());
        sheet.notes.extend(self.note.clone());
        Ok(())
    }

    fn patch<T: Serialize + DeserializeOwned>(&self, record: &mut T) -> Result<()> {
        let Value::Object(mut fields) = serde_json::to_value(&record)? else { bail!("not a record") };
        fields.extend(self.set.clone());
        *record = plaguetally_format::read_json(&Value::Object(fields).to_string(), "record", 1)?;
        Ok(())
    }
}

#[test]
fn a_correction_that_changes_nothing_stops_the_build() {
    let mut packs = [Pack::read(include_str!("../../../public/packs/11/death-guard.json")).unwrap()];
    let mut apply = |units: &str| {
        let text =
            format!("reason = 'A test'\nfaction = 'death-guard'\nunits = {units}\nset = {{ toughness = 7 }}");
        toml::from_str::<Correction>(&text).unwrap().apply(&mut packs).map_err(|error| error.to_string())
    };
    assert_eq!(apply("['Poxwalkers']"), Ok(()));
    assert_eq!(apply("['Poxwalkers']"), Err("it changes nothing".into()));
    assert_eq!(apply("['Tallyman', 'Chaos Spawn']"), Err("it changes nothing for Chaos Spawn".into()));
}
