//! The datasheets of `data/units`, which take the place of the source's in 11th edition.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use plaguetally_format::{Defence, Edition, Model, Only, Several, Weapon, ability::check_ability};
use plaguetally_units::{
    pack::{Pack, Row, Sheet},
    search::fold,
};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    source: String,
    date: String,
    unit: Vec<Datasheet>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Datasheet {
    name: String,
    formerly: Vec<String>,
    keywords: Vec<String>,
    points: Vec<(i32, i32)>,
    later_copies: Vec<LaterCopies>,
    abilities: Vec<String>,
    leads: Vec<String>,
    models: Vec<Kind>,
    weapons: Vec<Weapon>,
    /// Weapon abilities that the calculator is known not to model.
    own_weapon_abilities: Vec<String>,
    options: Vec<Choice>,
    wargear: Vec<Wargear>,
    note: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LaterCopies {
    from: i32,
    points: Vec<(i32, i32)>,
}

/// One kind of model.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Kind {
    name: String,
    count: i32,
    most: Option<i32>,
    character: bool,
    movement: Option<i32>,
    toughness: i32,
    save: i32,
    wounds: i32,
    leadership: Option<i32>,
    invulnerable: Option<i32>,
    invulnerable_only: Option<Only>,
    feel_no_pain: Option<i32>,
    damaged: Option<i32>,
    /// Weapons and wargear, once for each copy.
    has: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Choice {
    model: Option<String>,
    takes: Vec<String>,
    /// Empty for an add-on.
    replaces: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Wargear {
    name: String,
    invulnerable: Option<i32>,
    feel_no_pain: Option<i32>,
    save: Option<i32>,
    extra_wounds: i32,
    extra_toughness: i32,
    /// It does more than these numbers say.
    has_rule: bool,
}

/// A faction that has files has all of its datasheets in them. `date` is that of the source's numbers.
pub fn apply(pack: &mut Pack, date: &str) -> Result<()> {
    let files = read(&Path::new("data/units").join(&pack.faction))?;
    let units = || files.iter().flat_map(|file| &file.unit);
    pack.date = date.into();
    if pack.edition == Edition::Tenth {
        // So that a renamed unit can follow a change of edition.
        for sheet in &mut pack.sheets {
            sheet.other_names =
                units().filter(|unit| unit.was_called(&sheet.name)).map(|unit| unit.name.clone()).collect();
        }
        return Ok(());
    }
    let Some(oldest) = files.iter().map(|file| &file.date).min() else { return Ok(()) };
    let earlier = std::mem::replace(&mut pack.sheets, units().map(Datasheet::sheet).collect::<Result<_>>()?);
    for mut old in earlier {
        if !pack.sheets.iter().any(|sheet| sheet.is_called(&old.name)) {
            old.notes = vec![format!("it is withdrawn, or now Legends. These are its numbers as of {date}.")];
            pack.sheets.push(old);
        }
    }
    pack.date = oldest.clone();
    pack.sheets.sort_by_key(|sheet| fold(&sheet.name));
    for at in 0..pack.sheets.len() {
        let name = &pack.sheets[at].name;
        ensure!(
            pack.sheets.iter().filter(|sheet| sheet.is_called(name)).count() == 1,
            "two datasheets are called {name}"
        );
        let leads = pack.sheets[at]
            .leads
            .iter()
            .map(|led| Ok(pack.sheet(led).with_context(|| format!("{name} leads {led}"))?.name.clone()));
        pack.sheets[at].leads = leads.collect::<Result<_>>()?;
    }
    Ok(())
}

fn read(folder: &Path) -> Result<Vec<File>> {
    let entries = folder.exists().then(|| fs::read_dir(folder)).transpose()?.into_iter().flatten();
    let file = |path: &Path| Ok::<File, anyhow::Error>(toml::from_str(&fs::read_to_string(path)?)?);
    let files = entries.map(|entry| {
        let path = entry?.path();
        let file = file(&path).with_context(|| path.display().to_string())?;
        ensure!(
            !file.source.is_empty() && !file.date.is_empty(),
            "{} needs a source and a date",
            path.display()
        );
        Ok(file)
    });
    files.collect()
}

impl Datasheet {
    fn sheet(&self) -> Result<Sheet> {
        self.check().with_context(|| self.name.clone())?;
        let is_weapon = |name: &&String| self.is_weapon(name);
        let row = |kind: &Kind| Row {
            model: self.model(kind),
            most: kind.most.unwrap_or(kind.count),
            weapons: kind.has.iter().filter(is_weapon).cloned().collect(),
        };
        let is_default = |gear: &Wargear| self.models.iter().any(|kind| kind.has.contains(&gear.name));
        let gear = self
            .wargear
            .iter()
            .filter(|gear| gear.has_rule || !is_default(gear))
            .map(|gear| gear.name.clone());
        let former = self.formerly.iter().filter(|name| fold(name) != fold(&self.name));
        let renamed = former.clone().map(|name| format!("it was called {name}."));
        Ok(Sheet {
            name: self.name.clone(),
            keywords: self.keywords.clone(),
            points: self.points.clone(),
            rows: self.models.iter().map(row).collect(),
            armoury: self.armoury(),
            swaps: self.swaps(),
            unmodelled: self.abilities.iter().cloned().chain(gear).collect(),
            leads: self.leads.clone(),
            notes: self.note.iter().cloned().chain(renamed).collect(),
            other_names: former.cloned().collect(),
            ..Sheet::default()
        })
    }

    fn was_called(&self, name: &str) -> bool {
        fold(name) != fold(&self.name) && self.formerly.iter().any(|own| fold(own) == fold(name))
    }

    fn armoury(&self) -> Vec<Weapon> {
        let base = |weapon: &Weapon| {
            weapon.name.as_deref().unwrap_or_default().split(" – ").next().map(String::from)
        };
        let is_shared =
            |weapon: &Weapon| self.weapons.iter().filter(|other| base(other) == base(weapon)).count() > 1;
        self.weapons
            .iter()
            .map(|weapon| Weapon { profile_of: base(weapon).filter(|_| is_shared(weapon)), ..weapon.clone() })
            .collect()
    }

    fn is_weapon(&self, name: &str) -> bool {
        self.armoury().iter().any(|weapon| weapon.base_name() == name)
    }

    fn model(&self, kind: &Kind) -> Model {
        let &Kind {
            count,
            character,
            movement,
            toughness,
            save,
            wounds,
            leadership,
            invulnerable,
            feel_no_pain,
            damaged,
            ..
        } = kind;
        let limited = kind.invulnerable_only.map(|only| Defence {
            invulnerable,
            only: Some(only),
            ..Defence::default()
        });
        let (name, invulnerable) = (Some(kind.name.clone()), invulnerable.filter(|_| limited.is_none()));
        let defence = Several(limited.into_iter().collect());
        let mut model = Model {
            name,
            count,
            character,
            movement,
            toughness,
            save,
            wounds,
            leadership,
            invulnerable,
            feel_no_pain,
            damaged,
            defence,
            ..Model::default()
        };
        for gear in self.wargear.iter().filter(|gear| kind.has.contains(&gear.name)) {
            model.invulnerable = model.invulnerable.into_iter().chain(gear.invulnerable).min();
            model.feel_no_pain = model.feel_no_pain.into_iter().chain(gear.feel_no_pain).min();
            model.save = gear.save.unwrap_or(model.save);
            model.wounds += gear.extra_wounds;
            model.toughness += gear.extra_toughness;
        }
        model
    }

    /// The rank and file's come first. Where a pair replaces a pair, a gun takes the gun's place.
    fn swaps(&self) -> Vec<(String, String)> {
        let is_melee =
            |name: &str| self.armoury().iter().any(|weapon| weapon.base_name() == name && weapon.is_melee());
        let is_champions = |option: &&Choice| {
            self.models
                .iter()
                .any(|kind| Some(&kind.name) == option.model.as_ref() && kind.most.unwrap_or(kind.count) == 1)
        };
        let (champions, others): (Vec<&Choice>, Vec<&Choice>) = self.options.iter().partition(is_champions);
        let mut swaps = Vec::new();
        for option in others.into_iter().chain(champions) {
            let olds: Vec<&String> = option
                .replaces
                .iter()
                .filter(|old| self.is_weapon(old) && !option.takes.contains(old))
                .collect();
            for new in option.takes.iter().filter(|new| self.is_weapon(new) && !option.replaces.contains(new))
            {
                let old = olds.iter().find(|old| is_melee(old) == is_melee(new)).or(olds.first());
                let swap = old.map(|&old| (new.clone(), old.clone())).filter(|swap| !swaps.contains(swap));
                swaps.extend(swap);
            }
        }
        swaps
    }

    fn check(&self) -> Result<()> {
        ensure!(
            !self.name.is_empty() && !self.keywords.is_empty() && !self.models.is_empty(),
            "it needs a name, keywords and models"
        );
        let costs = self.later_copies.iter().map(|later| &later.points).chain([&self.points]);
        ensure!(
            costs.into_iter().all(|points| !points.is_empty() && points.is_sorted()),
            "points go from the smallest size to the largest"
        );
        ensure!(self.later_copies.iter().all(|later| later.from > 1), "a later copy is the second or beyond");
        let optional = || self.options.iter().flat_map(|option| option.takes.iter().chain(&option.replaces));
        let named: Vec<&String> = self.models.iter().flat_map(|kind| &kind.has).chain(optional()).collect();
        for name in &named {
            ensure!(
                self.is_weapon(name) || self.wargear.iter().any(|gear| gear.name == **name),
                "\"{name}\" is not among its weapons or wargear"
            );
        }
        for model in self.options.iter().filter_map(|option| option.model.as_ref()) {
            ensure!(
                self.models.iter().any(|kind| kind.name == *model),
                "an option is for \"{model}\", which is not among its models"
            );
        }
        for weapon in self.armoury() {
            let name = weapon.base_name();
            ensure!(named.iter().any(|own| fold(own) == fold(name)), "no model has or can take \"{name}\"");
            for ability in &weapon.abilities {
                ensure!(
                    check_ability(ability) || self.own_weapon_abilities.contains(ability),
                    "{name}: unknown ability \"{ability}\""
                );
            }
        }
        Ok(())
    }
}
