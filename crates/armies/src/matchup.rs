//! Two units facing each other: everything that the main screen holds.

use plaguetally_rules::{
    Edition, Model, Phase, Problem, Rulings, Scenario, Unit,
    book::{self, AFFLICTED, DEATH_GUARD, Detachment, Kind},
    calculate, check_version, is_default,
};
use serde::{Deserialize, Serialize};

use crate::stock;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Matchup {
    pub version: i32,
    pub edition: Edition,
    pub phase: Phase,
    pub yours: Side,
    pub theirs: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub distance: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rulings: Rulings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    /// Here a line of several models may have `wounds_lost`: one of them is wounded.
    pub unit: Unit,
    /// Whether the other side's unit is Afflicted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub afflicts: bool,
    /// The id of this army's plague.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plague: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    They,
}

impl Who {
    pub const BOTH: [Self; 2] = [Self::You, Self::They];

    pub fn other(self) -> Self {
        self.pick(Self::They, Self::You)
    }

    pub fn pick<T>(self, you: T, they: T) -> T {
        if self == Self::You { you } else { they }
    }

    pub fn whose(self) -> &'static str {
        self.pick("your", "their")
    }
}

impl Default for Matchup {
    fn default() -> Self {
        let edition = Edition::default();
        let unit = |name| stock::find(edition, name).unwrap_or_default();
        let spawn = Unit { detachments: vec![Detachment::VirulentVectorium.id()], ..unit("Chaos Spawn") };
        let yours = Side { unit: spawn, afflicts: true, plague: Some("rattlejoint-ague".into()) };
        let theirs = unit("Terminators").into();
        Self {
            version: 1,
            edition,
            phase: Phase::Fight,
            yours,
            theirs,
            distance: None,
            rulings: Rulings::default(),
        }
    }
}

impl Matchup {
    /// Takes a scenario as the direction in which you attack.
    pub fn from_scenario(scenario: Scenario) -> Result<Self, Problem> {
        calculate(&scenario)?;
        let Scenario { edition, phase, mut attackers, defender, distance, rulings, .. } = scenario;
        let Some(attacker) = attackers.pop().filter(|_| attackers.is_empty()) else {
            return Err(Problem::new("limit", "attackers", "the page shows one attacking unit"));
        };
        let [yours, theirs] = [attacker, defender].map(Side::from);
        let mut matchup = Self { version: 1, edition, phase, yours, theirs, distance, rulings };
        for who in Who::BOTH {
            // Afflicted and its plague become the other side's toggles.
            let rules = &mut matchup.side_mut(who).unit.rules;
            if rules.extract_if(.., |id| id == AFFLICTED).count() > 0 {
                let is_plague =
                    |id: &String| book::find(edition, id).is_some_and(|rule| rule.kind == Kind::Plague);
                let plague = rules.iter().position(is_plague).map(|at| rules.remove(at));
                let enemy = matchup.side_mut(who.other());
                (enemy.afflicts, enemy.plague) = (true, plague);
            }
        }
        Ok(matchup)
    }

    /// For a matchup from outside: a link, a save or a backup.
    pub fn check(&self) -> Result<(), Problem> {
        check_version(self.version, "matchup")?;
        Who::BOTH.into_iter().try_for_each(|who| self.scenario(who).check())
    }

    pub fn title(&self) -> String {
        format!("{} vs {}", self.yours.title(), self.theirs.title())
    }

    pub fn side(&self, who: Who) -> &Side {
        who.pick(&self.yours, &self.theirs)
    }

    pub fn side_mut(&mut self, who: Who) -> &mut Side {
        who.pick(&mut self.yours, &mut self.theirs)
    }

    /// A side's unit as the calculation takes it, with what the other side inflicts on it.
    pub fn unit(&self, who: Who) -> Unit {
        let (mut unit, enemy) = (self.side(who).unit.clone(), self.side(who.other()));
        if enemy.afflicts {
            unit.rules.push(AFFLICTED.into());
            unit.rules.extend(enemy.plague.clone());
        }
        unit.models = unit.models.into_iter().flat_map(split_wounded).collect();
        unit
    }

    /// The scenario in which `who` attacks.
    pub fn scenario(&self, who: Who) -> Scenario {
        let scenario = Scenario::new(self.edition, self.phase, vec![self.unit(who)], self.unit(who.other()));
        Scenario { distance: self.distance, rulings: self.rulings, ..scenario }
    }

    /// Stock units take the new edition's numbers. Edited ones keep theirs.
    pub fn set_edition(&mut self, edition: Edition) {
        for who in Who::BOTH {
            let (side, before) = (self.side(who), self.edition);
            let name = side.unit.name.as_deref().unwrap_or_default();
            let unedited = stock::find(before, name).is_some_and(|stock| stock.models == side.unit.models);
            if let Some(stock) = stock::find(edition, name).filter(|_| unedited) {
                self.side_mut(who).unit.models = stock.models;
            }
        }
        self.edition = edition;
    }
}

impl Side {
    pub fn name(&self) -> &str {
        self.unit.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("Unnamed unit")
    }

    /// The name, with the number of models when there are several.
    pub fn title(&self) -> String {
        match self.unit.model_count() {
            1 => self.name().to_owned(),
            models => format!("{} ×{models}", self.name()),
        }
    }

    pub fn is_death_guard(&self) -> bool {
        self.unit.faction.as_deref() == Some(DEATH_GUARD)
    }

    /// The unit alone, without the army's choices, toggles or modifiers.
    pub fn bare(&self) -> Self {
        let mut bare = Self::default();
        bare.field(self.clone());
        bare
    }

    /// Brings in another side's unit. The army, the toggles and the modifiers stay as they were.
    pub fn field(&mut self, other: Self) {
        let Unit { rules, situation, attack, defence, detachments, .. } = std::mem::take(&mut self.unit);
        self.unit = Unit { rules, situation, attack, defence, detachments, ..other.unit };
    }

    pub fn check(&self) -> Result<(), Problem> {
        let models = self.unit.models.iter().cloned().flat_map(split_wounded).collect();
        Unit { models, ..self.unit.clone() }.check()
    }
}

impl From<Unit> for Side {
    fn from(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }
}

fn split_wounded(model: Model) -> Vec<Model> {
    if model.wounds_lost == 0 || model.count <= 1 {
        return vec![model];
    }
    vec![Model { count: 1, ..model.clone() }, Model { count: model.count - 1, wounds_lost: 0, ..model }]
}
