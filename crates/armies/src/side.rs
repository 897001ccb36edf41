//! One player's unit, with the army's choices.

use plaguetally_rules::{
    Choices, Edition, Model, Problem, Unit,
    book::{self, AFFLICTED, DEATH_GUARD, Kind},
    is_default,
};
use serde::{Deserialize, Serialize};

use crate::pick::Pick;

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_plague: Option<String>,
    /// How the unit was built from a pack. Its numbers are in `unit`, and do not depend on this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pick: Option<Pick>,
    /// The numbers differ from those that `pick` gave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edited: bool,
    /// Doubts about the data.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Its Scouts move, in inches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scouts: i32,
}

impl From<Unit> for Side {
    fn from(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }
}

impl Side {
    pub fn name(&self) -> &str {
        self.unit.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("Unnamed unit")
    }

    /// The name, with the number of models when there are several, and then the leaders.
    pub fn title(&self) -> String {
        let leaders = self.pick.iter().flat_map(|pick| &pick.leaders).filter(|_| self.unit.is_attached());
        let models = self.unit.model_count() - leaders.clone().map(|leader| leader.models).sum::<i32>();
        let count = if models > 1 { format!(" ×{models}") } else { String::new() };
        leaders.fold(format!("{}{count}", self.name()), |title, leader| format!("{title} + {}", leader.name))
    }

    pub fn is_death_guard(&self) -> bool {
        self.unit.faction.as_deref() == Some(DEATH_GUARD)
    }

    /// Known to be of another faction. A typed-in unit is of none.
    pub fn is_foreign(&self) -> bool {
        self.unit.faction.is_some() && !self.is_death_guard()
    }

    pub fn points(&self) -> f64 {
        self.unit.models.iter().map(|model| model.points.unwrap_or(0.0) * f64::from(model.count)).sum()
    }

    pub fn plagues(&self) -> impl Iterator<Item = String> {
        self.plague.iter().chain(&self.second_plague).cloned()
    }

    /// Afflicts the enemy, as a Death Guard unit nearly always does.
    pub fn spread_plague(&mut self) {
        self.afflicts = true;
        self.plague.get_or_insert_with(|| "rattlejoint-ague".into());
    }

    /// The unit as the calculation takes it, with what `enemy` inflicts on it.
    pub fn facing(&self, enemy: &Self) -> Unit {
        let mut unit = self.unit.clone();
        unit.forget_lost_weapons();
        unit.plagues.extend(self.plagues());
        if enemy.afflicts {
            unit.rules.extend([AFFLICTED.into()].into_iter().chain(enemy.plagues()));
        }
        unit.models = unit.models.into_iter().flat_map(split_wounded).collect();
        unit
    }

    /// Another unit, with this army's plagues and detachments.
    pub fn enlist(&self, other: &Self) -> Self {
        let (plague, second_plague) = (self.plague.clone(), self.second_plague.clone());
        let mut enlisted = Self { afflicts: self.afflicts, plague, second_plague, ..other.clone() };
        if enlisted.unit.detachments.is_empty() && !other.is_foreign() {
            enlisted.unit.detachments = self.unit.detachments.clone();
        }
        enlisted
    }

    /// The unit alone, without the army's choices, toggles or modifiers.
    pub fn bare(&self) -> Self {
        let mut bare = Self::default();
        bare.renew(self.clone());
        bare
    }

    /// Takes new numbers for the same unit. The army, the toggles and the modifiers stay as they were.
    pub fn renew(&mut self, other: Self) {
        let Unit { rules, situation, attack, defence, detachments, screen, choices, .. } =
            std::mem::take(&mut self.unit);
        let mut unit = Unit { rules, situation, attack, defence, detachments, screen, ..other.unit };
        let own = std::mem::take(&mut unit.choices);
        unit.choices =
            Choices { best_weapons: own.best_weapons, precision_target: own.precision_target, ..choices };
        unit.forget_lost_weapons();
        *self = Self {
            unit,
            afflicts: self.afflicts,
            plague: self.plague.take(),
            second_plague: self.second_plague.take(),
            ..other
        };
    }

    /// Brings in another unit. What was bought for the old one, or only it could have, goes with it.
    pub fn field(&mut self, other: Self) {
        // A unit that afflicts comes from a Death Guard list, though it may be an ally.
        let is_ally = other.afflicts;
        let is_same_list = is_ally && (self.afflicts || self.is_death_guard());
        let is_new_army =
            other.unit.faction.is_some() && other.unit.faction != self.unit.faction && !is_same_list;
        self.unit.choices = Choices::default();
        let detachments = other.unit.detachments.clone();
        self.renew(other);
        if !detachments.is_empty() {
            self.unit.detachments = detachments;
        }
        let stays = |id: &String| {
            book::all().any(|rule| rule.has_id(id) && matches!(rule.kind, Kind::Support | Kind::Common))
        };
        self.unit.rules.retain(|id| !is_new_army && stays(id));
        if is_new_army {
            self.afflicts = false;
            if self.is_death_guard() || is_ally {
                self.spread_plague();
            }
        }
    }

    /// Takes off the model that would fall next. The last one stays.
    pub fn lose_model(&mut self) {
        let unit = &mut self.unit;
        let next = (0..unit.models.len())
            .min_by_key(|&line| (unit.models[line].character, unit.models[line].wounds_lost == 0));
        let Some(line) = next.filter(|_| unit.model_count() > 1) else { return };
        unit.starting_strength = unit.starting_strength.or(Some(unit.model_count()));
        (unit.models[line].count, unit.models[line].wounds_lost) = (unit.models[line].count - 1, 0);
        unit.models.retain(|model| model.count > 0);
    }

    /// The pick for this unit in another edition, unless the player has made the numbers their own.
    pub fn next_pick(&self, edition: Edition) -> Option<Pick> {
        self.pick
            .as_ref()
            .filter(|pick| pick.edition != edition && !self.edited)
            .map(|pick| pick.in_edition(edition))
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        let numbers =
            |side: &Self| (side.unit.models.clone(), side.unit.keywords.clone(), side.unit.starting_strength);
        numbers(self) != numbers(other)
    }

    pub fn lacks_damaged_bracket(&self) -> bool {
        let may_have_one =
            |model: &Model| model.wounds >= 8 && model.wounds_lost > 0 && model.damaged.is_none();
        self.is_foreign() && self.unit.models.iter().any(may_have_one)
    }

    pub fn check(&self) -> Result<(), Problem> {
        self.pick.iter().try_for_each(Pick::check)?;
        self.facing(&Self::default()).check()
    }
}

fn split_wounded(model: Model) -> Vec<Model> {
    if model.wounds_lost == 0 || model.count <= 1 {
        return vec![model];
    }
    vec![Model { count: 1, ..model.clone() }, Model { count: model.count - 1, wounds_lost: 0, ..model }]
}
