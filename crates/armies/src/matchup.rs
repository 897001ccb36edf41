//! Two units facing each other: everything that the main screen holds.

use plaguetally_rules::{
    Edition, Phase, Problem, Rulings, Scenario, Unit,
    book::{self, AFFLICTED, Detachment, Kind},
    calculate, check_version, is_default,
};
use serde::{Deserialize, Serialize};

pub use crate::side::Side;
use crate::{
    settings::{Screen, Settings},
    stock,
};
pub use plaguetally_rules::Who;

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub boarding_actions: bool,
    /// Your other units, for focus fire. Each has its own `phase`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allies: Vec<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen: Screen,
    /// What the player has set on the other screens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Settings,
}

/// The units that can join yours against one target.
pub const MOST_ALLIES: usize = 11;

impl Default for Matchup {
    fn default() -> Self {
        let edition = Edition::default();
        let [mut yours, theirs] = stock::first_matchup(edition);
        yours.unit.detachments = vec![Detachment::VirulentVectorium.id()];
        yours.spread_plague();
        Self::new(edition, yours, theirs)
    }
}

impl Matchup {
    pub fn new(edition: Edition, yours: Side, theirs: Side) -> Self {
        Self {
            version: 1,
            edition,
            phase: Phase::Fight,
            yours,
            theirs,
            distance: None,
            rulings: Rulings::default(),
            boarding_actions: false,
            allies: Vec::new(),
            screen: Screen::default(),
            settings: Settings::default(),
        }
    }

    /// Takes a scenario as the direction in which you attack.
    pub fn from_scenario(scenario: Scenario) -> Result<Self, Problem> {
        calculate(&scenario)?;
        let Scenario { edition, phase, attackers, defender, distance, rulings, .. } = scenario;
        let mut sides = attackers.into_iter().map(Side::from);
        let first = Self::new(edition, sides.next().unwrap_or_default(), defender.into());
        let mut matchup = Self { phase, distance, rulings, allies: sides.collect(), ..first };
        matchup.phase = matchup.yours.unit.phase.take().unwrap_or(phase);
        matchup.allies.iter_mut().for_each(|ally| _ = ally.unit.phase.get_or_insert(phase));
        if !matchup.allies.is_empty() {
            matchup.screen = Screen::Focus;
        }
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
        matchup.check().map(|()| matchup)
    }

    /// For a matchup from outside: a link, a save or a backup.
    pub fn check(&self) -> Result<(), Problem> {
        check_version(self.version, "matchup")?;
        if self.allies.len() > MOST_ALLIES {
            return Err(Problem::new(
                "limit",
                "attackers",
                format!("the page shows {} attacking units at most", MOST_ALLIES + 1),
            ));
        }
        self.settings.check()?;
        self.allies.iter().try_for_each(Side::check)?;
        Who::BOTH
            .into_iter()
            .try_for_each(|who| self.scenario(who).check().and_then(|()| self.side(who).check()))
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

    /// Brings in another unit. Settings that were filled in from the old one are filled in afresh.
    pub fn field(&mut self, who: Who, side: Side) {
        self.side_mut(who).field(side);
        self.settings.forget_units();
    }

    /// A side's unit as the calculation takes it, with what the other side inflicts on it.
    pub fn unit(&self, who: Who) -> Unit {
        self.side(who).facing(self.side(who.other()))
    }

    /// The scenario in which `who` attacks.
    pub fn scenario(&self, who: Who) -> Scenario {
        let scenario = Scenario::new(self.edition, self.phase, vec![self.unit(who)], self.unit(who.other()));
        Scenario { distance: self.distance, rulings: self.rulings, ..scenario }
    }

    /// The first screen's units change edition at once. Others follow when their pack arrives.
    pub fn set_edition(&mut self, edition: Edition) {
        self.edition = edition;
        for stock in stock::first_matchup(edition) {
            for side in [&mut self.yours, &mut self.theirs] {
                if side.next_pick(edition).is_some_and(|pick| Some(pick) == stock.pick) {
                    side.renew(stock.clone());
                }
            }
        }
    }

    /// What a player should know about the numbers, besides the calculation's own warnings.
    pub fn data_notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for side in [&self.yours, &self.theirs] {
            let other =
                side.pick.as_ref().map(|pick| pick.edition).filter(|&edition| edition != self.edition);
            notes
                .extend(other.map(|edition| format!("{} keeps its {edition}-edition numbers.", side.name())));
            notes.extend(side.notes.iter().map(|note| format!("{}: {note}", side.name())));
            if side.lacks_damaged_bracket() {
                notes.push(format!(
                    "{}: the data has no Damaged brackets. If it has one, enter it under Numbers.",
                    side.name()
                ));
            }
        }
        notes
    }
}
