//! Keeps every number within what the game, and the engine, can mean.

use std::ops::RangeInclusive;

use plaguetally_engine::limits;

use super::{
    Amount, Attack, Defence, Flag, Model, MortalWounds, Only, Range, Scenario, Several, Unit, Weapon,
};
use crate::{Problem, problem::Path};

/// The values that each kind of number may take. The page's editor uses them too.
pub mod bounds {
    use std::ops::RangeInclusive;

    use plaguetally_engine::limits;

    pub type Bounds = RangeInclusive<i32>;

    pub const MODELS: Bounds = 1..=limits::MODELS as i32;
    pub const WOUNDS: Bounds = 1..=limits::WOUNDS as i32;
    pub const TOUGHNESS: Bounds = 1..=100;
    pub const STRENGTH: Bounds = 1..=100;
    pub const SAVE: Bounds = 2..=7;
    pub const ROLL: Bounds = 2..=6;
    pub const AP: Bounds = -20..=0;
    pub const COPIES: Bounds = 1..=200;
    pub const ATTACKS: Bounds = 1..=limits::ATTACKS as i32;
    pub const DAMAGE: Bounds = 1..=300;
    pub const MORTAL_WOUNDS: Bounds = 1..=60;
    pub const CHANGE: Bounds = -20..=20;
    pub const LEADERSHIP: Bounds = 2..=12;
    pub const POINTS: Bounds = 0..=10_000;
    pub const INCHES: Bounds = 0..=1000;
}

type Checked = Result<(), Problem>;

/// Entries in a list of rules, keywords, abilities, changes or one line's weapons.
const MOST_LISTED: usize = 100;

impl Scenario {
    #[doc(hidden)]
    pub fn check(&self) -> Checked {
        let root = Path::Root;
        crate::check_version(self.version, "scenario")?;
        inches(self.distance, &root, "distance")?;
        length(self.attackers.len(), 1..=limits::ATTACKERS, &root, "attackers")?;
        for (index, unit) in self.attackers.iter().enumerate() {
            let path = root.item("attackers", index);
            unit.check_at(&path)?;
            if unit.is(Flag::Indirect) && unit.is(Flag::Overwatch) {
                let message = "\"indirect\" cannot go with \"overwatch\", which needs a visible target";
                return Err(Problem::new("conflict", path.field("situation"), message));
            }
        }
        self.defender.check_at(&root.field("defender"))
    }
}

impl Unit {
    /// Checks a unit that stands alone, as a saved one does.
    #[doc(hidden)]
    pub fn check(&self) -> Checked {
        self.check_at(&Path::Root)
    }

    fn check_at(&self, path: &Path<'_>) -> Checked {
        length(self.models.len(), 1..=limits::LINES, path, "models")?;
        for (index, model) in self.models.iter().enumerate() {
            model.check(&path.item("models", index))?;
        }
        let models = self.model_count();
        if !bounds::MODELS.contains(&models) {
            let message = format!("a unit has at most {} models, not {models}", limits::MODELS);
            return Err(Problem::new("limit", path.field("models"), message));
        }
        within(self.starting_strength, models..=*bounds::MODELS.end(), path, "starting_strength")?;
        inches(self.distance, path, "distance")?;
        listed(&self.keywords, path, "keywords")?;
        listed(&self.rules, path, "rules")?;
        listed(&self.detachments, path, "detachments")?;
        listed(&self.plagues, path, "plagues")?;
        listed(&self.unmodelled, path, "unmodelled")?;
        within(self.screen, bounds::MODELS, path, "screen")?;
        listed(&self.choices.firing_order, &path.field("choices"), "firing_order")?;
        listed(&self.choices.fish_hits, &path.field("choices"), "fish_hits")?;
        listed(&self.choices.fish_wounds, &path.field("choices"), "fish_wounds")?;
        length(self.mortal_wounds.len(), 0..=8, path, "mortal_wounds")?;
        for (index, roll) in self.mortal_wounds.iter().enumerate() {
            roll.check(&path.item("mortal_wounds", index))?;
        }
        self.attack.each(path, "attack", |attack, path| attack.check(path))?;
        self.defence.each(path, "defence", |defence, path| defence.check(path, false))
    }
}

impl Model {
    fn check(&self, path: &Path<'_>) -> Checked {
        within(Some(self.count), bounds::MODELS, path, "count")?;
        within(Some(self.toughness), bounds::TOUGHNESS, path, "toughness")?;
        within(Some(self.save), bounds::SAVE, path, "save")?;
        within(Some(self.wounds), bounds::WOUNDS, path, "wounds")?;
        within(self.invulnerable, bounds::ROLL, path, "invulnerable")?;
        within(self.feel_no_pain, bounds::ROLL, path, "feel_no_pain")?;
        within(Some(self.wounds_lost), 0..=self.wounds - 1, path, "wounds_lost")?;
        if self.wounds_lost > 0 && self.count > 1 {
            let message = "a wounded model needs a line of its own, with count 1";
            return Err(Problem::new("conflict", path.field("wounds_lost"), message));
        }
        within(self.damaged, bounds::WOUNDS, path, "damaged")?;
        within(self.movement, bounds::INCHES, path, "movement")?;
        within(self.leadership, bounds::LEADERSHIP, path, "leadership")?;
        within(self.points.map(|points| points.floor() as i32), bounds::POINTS, path, "points")?;
        amount(self.deadly_demise, bounds::MORTAL_WOUNDS, path, "deadly_demise")?;
        listed(&self.keywords, path, "keywords")?;
        listed(&self.rules, path, "rules")?;
        listed(&self.weapons, path, "weapons")?;
        for (index, weapon) in self.weapons.iter().enumerate() {
            weapon.check(&path.item("weapons", index))?;
        }
        self.attack.each(path, "attack", |attack, path| attack.check(path))?;
        self.defence.each(path, "defence", |defence, path| defence.check(path, true))
    }
}

impl Weapon {
    fn check(&self, path: &Path<'_>) -> Checked {
        within(Some(self.count), bounds::COPIES, path, "count")?;
        if let Range::Inches(range) = self.range {
            inches(Some(range), path, "range")?;
        }
        amount(Some(self.attacks), bounds::ATTACKS, path, "attacks")?;
        within(self.skill, bounds::ROLL, path, "skill")?;
        within(Some(self.strength), bounds::STRENGTH, path, "strength")?;
        within(Some(self.ap), bounds::AP, path, "ap")?;
        amount(Some(self.damage), bounds::DAMAGE, path, "damage")?;
        listed(&self.abilities, path, "abilities")?;
        listed(&self.rules, path, "rules")?;
        self.attack.each(path, "attack", |attack, path| attack.check(path))
    }
}

impl Attack {
    fn check(&self, path: &Path<'_>) -> Checked {
        let names = ["attacks", "skill", "hit", "wound", "strength", "ap", "critical_ap", "damage"];
        let values = [
            self.attacks,
            self.skill,
            self.hit,
            self.wound,
            self.strength,
            self.ap,
            self.critical_ap,
            self.damage,
        ];
        changes(&names, &values, path)?;
        within(self.critical_hit, bounds::ROLL, path, "critical_hit")?;
        within(self.critical_wound, bounds::ROLL, path, "critical_wound")?;
        listed(&self.abilities, path, "abilities")?;
        listed(&self.reroll_one, path, "reroll_one")?;
        listed(&self.against, path, "against")?;
        match self.only {
            Some(Only::Mortal | Only::Stronger) => Err(Problem::new(
                "conflict",
                path.field("only"),
                "an attack can be limited to melee, ranged or psychic",
            )),
            _ => Ok(()),
        }
    }
}

impl Defence {
    fn check(&self, path: &Path<'_>, on_line: bool) -> Checked {
        let names =
            ["skill", "hit", "wound", "toughness", "ap", "save", "save_roll", "damage", "targeted_damage"];
        let values = [
            self.skill,
            self.hit,
            self.wound,
            self.toughness,
            self.ap,
            self.save,
            self.save_roll,
            self.damage,
            self.targeted_damage,
        ];
        changes(&names, &values, path)?;
        within(self.invulnerable, bounds::ROLL, path, "invulnerable")?;
        within(self.feel_no_pain, bounds::ROLL, path, "feel_no_pain")?;
        let conflict = |name, message| Err(Problem::new("conflict", path.field(name), message));
        if let Some((name, _)) =
            names.into_iter().zip(values).take(3).find(|&(_, value)| on_line && value != 0)
        {
            return conflict(
                name,
                "hits and wounds are rolled against the whole unit, so put this in its defence",
            );
        }
        let shrug_alone = Self { feel_no_pain: self.feel_no_pain, only: self.only, ..Self::default() };
        match self.only {
            Some(Only::Mortal) if *self != shrug_alone => {
                conflict("only", "only feel_no_pain can be limited to mortal wounds")
            }
            Some(Only::Stronger | Only::Psychic) if self.toughness != 0 => {
                conflict("only", "toughness can be limited to melee or ranged attacks only")
            }
            _ => Ok(()),
        }
    }
}

impl MortalWounds {
    fn check(&self, path: &Path<'_>) -> Checked {
        amount(Some(self.amount), bounds::MORTAL_WOUNDS, path, "amount")?;
        within(Some(self.dice), bounds::MORTAL_WOUNDS, path, "dice")?;
        within(Some(self.on), 1..=6, path, "on")?;
        within(self.most, bounds::MORTAL_WOUNDS, path, "most")
    }
}

impl<T> Several<T> {
    /// Visits each entry with its path, which has no index when there is only one.
    pub(crate) fn each<'s>(
        &'s self,
        path: &Path<'_>,
        name: &'static str,
        mut visit: impl FnMut(&'s T, &Path<'_>) -> Checked,
    ) -> Checked {
        listed(&self.0, path, name)?;
        for (index, entry) in self.0.iter().enumerate() {
            visit(entry, &if self.0.len() == 1 { path.field(name) } else { path.item(name, index) })?;
        }
        Ok(())
    }
}

fn changes(names: &[&'static str], values: &[i32], path: &Path<'_>) -> Checked {
    names.iter().zip(values).try_for_each(|(name, &value)| within(Some(value), bounds::CHANGE, path, name))
}

fn out_of_range(bounds: &RangeInclusive<i32>, found: &str, path: &Path<'_>, name: &'static str) -> Checked {
    let message = format!("must be from {} to {}{found}", bounds.start(), bounds.end());
    Err(Problem::new("out-of-range", path.field(name), message))
}

pub(crate) fn within(
    value: Option<i32>,
    bounds: RangeInclusive<i32>,
    path: &Path<'_>,
    name: &'static str,
) -> Checked {
    match value {
        Some(value) if !bounds.contains(&value) => {
            out_of_range(&bounds, &format!(", not {value}"), path, name)
        }
        _ => Ok(()),
    }
}

fn amount(
    value: Option<Amount>,
    bounds: RangeInclusive<i32>,
    path: &Path<'_>,
    name: &'static str,
) -> Checked {
    match value {
        Some(Amount(dice)) if !bounds.contains(&(dice.most() as i32)) => {
            out_of_range(&bounds, &format!(", not {dice}"), path, name)
        }
        _ => Ok(()),
    }
}

pub(crate) fn inches(value: Option<f64>, path: &Path<'_>, name: &'static str) -> Checked {
    match value {
        Some(value) if !(0.0..=f64::from(*bounds::INCHES.end())).contains(&value) => {
            out_of_range(&bounds::INCHES, " inches", path, name)
        }
        _ => Ok(()),
    }
}

pub(crate) fn listed<T>(list: &[T], path: &Path<'_>, name: &'static str) -> Checked {
    length(list.len(), 0..=MOST_LISTED, path, name)
}

fn length(length: usize, bounds: RangeInclusive<usize>, path: &Path<'_>, name: &'static str) -> Checked {
    match length {
        _ if bounds.contains(&length) => Ok(()),
        0 => Err(Problem::new("empty", path.field(name), "needs at least one entry")),
        _ => Err(Problem::new(
            "limit",
            path.field(name),
            format!("the limit is {} entries, not {length}", bounds.end()),
        )),
    }
}
