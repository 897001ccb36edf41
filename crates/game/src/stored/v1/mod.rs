//! Version 1 of the link, the saves and the backup, and the way from each to today's. It names the rules of its time.

mod settings;

use plaguetally_format::{Edition, Phase, Problem, Rulings, Unit, Who, check_version};
use plaguetally_units::{
    list::{List, ListUnit},
    makeup::Makeup,
    pick::Pick,
};
use serde::Deserialize;

use super::{
    Store, backup,
    link::Link,
    saves::{self, Saves},
};
use crate::{Army, Game, Id, Member, Section, Tab, View};

/// Each is written in a link as the control byte at its index.
pub const COMMON: [&str; 32] = [
    "{\"version\":1,\"edition\":",
    ",\"phase\":\"",
    "\"yours\":{\"unit\":",
    "\"theirs\":{\"unit\":",
    "{\"name\":\"",
    "\",\"models\":[",
    "\"count\":",
    ",\"toughness\":",
    ",\"save\":",
    ",\"wounds\":",
    ",\"invulnerable\":",
    ",\"feel_no_pain\":",
    ",\"character\":true",
    ",\"deadly_demise\":",
    ",\"weapons\":[",
    ",\"range\":",
    "\"melee\"",
    ",\"attacks\":",
    ",\"skill\":",
    ",\"strength\":",
    ",\"ap\":",
    ",\"damage\":",
    ",\"abilities\":[\"",
    ",\"keywords\":[\"",
    ",\"rules\":[\"",
    "\"faction\":\"",
    "death-guard",
    ",\"detachments\":[\"",
    ",\"afflicts\":true,\"plague\":\"",
    "Lethal Hits",
    "Infantry",
    "\",\"",
];

const DEATH_GUARD: &str = "death-guard";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Matchup {
    version: Option<i32>,
    edition: Edition,
    phase: Phase,
    yours: Side,
    theirs: Side,
    distance: Option<f64>,
    #[serde(default)]
    rulings: Rulings,
    #[serde(default)]
    boarding_actions: bool,
    #[serde(default)]
    allies: Vec<Side>,
    #[serde(default)]
    screen: Screen,
    #[serde(default)]
    settings: Vec<(String, i32)>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Screen {
    #[default]
    Matchup,
    Fight,
    Adviser,
    Focus,
    Odds,
    Armies,
}

/// A unit, with its army's choices.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Side {
    unit: Unit,
    afflicts: bool,
    plague: Option<String>,
    second_plague: Option<String>,
    pick: Option<Pick>,
    edited: bool,
    notes: Vec<String>,
    scouts: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: Option<i32>,
    name: String,
    holds: Kept,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kept {
    Unit(Box<Side>),
    Matchup(Box<Matchup>),
    List { name: String, edition: Edition, units: Vec<Side> },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backup {
    format: String,
    saves: Vec<Save>,
    #[serde(default)]
    unreadable: Vec<String>,
}

impl Side {
    fn makeup(self) -> Makeup {
        let Self { unit, pick, edited, notes, scouts, .. } = self;
        Makeup { unit, pick, edited, notes, scouts }
    }

    /// A unit that afflicts is of a Death Guard army, though it may be an ally.
    fn faction(&self) -> Option<String> {
        if self.afflicts { Some(DEATH_GUARD.into()) } else { self.unit.faction.clone() }
    }

    fn army(mut self, id: Id) -> Army {
        let (faction, detachments) = (self.faction(), std::mem::take(&mut self.unit.detachments));
        let (choices, second_choice) = (self.plague.take().into_iter().collect(), self.second_plague.take());
        self.unit.phase = None;
        Army { faction, detachments, choices, second_choice, ..Army::of(Member::new(id, self.makeup())) }
    }
}

impl Matchup {
    pub fn migrate(self) -> Result<Link, Problem> {
        check_version(self.version.unwrap_or(1), "matchup")?;
        let afflicts = [self.yours.afflicts, self.theirs.afflicts];
        let game =
            Game::new(self.edition, self.phase.into(), self.yours.army(Id(1)), self.theirs.army(Id(2)));
        let mut game = Game {
            distance: self.distance,
            rulings: self.rulings,
            boarding_actions: self.boarding_actions,
            ..game
        };
        game.yours.faction.get_or_insert_with(|| DEATH_GUARD.into());
        for (id, mut ally) in (3..).zip(self.allies) {
            ally.unit.phase.get_or_insert(self.phase);
            game.yours.units.push(Member::new(Id(id), ally.makeup()));
        }
        for who in Who::BOTH.into_iter().filter(|who| afflicts[who.index()]) {
            game.army_mut(who.other()).units.iter_mut().for_each(|member| member.set_rule("afflicted", true));
        }
        settings::migrate(&self.settings, &mut game);
        let (tab, section) = match self.screen {
            Screen::Matchup => (Tab::Calculator, None),
            Screen::Fight => (Tab::Calculator, Some(Section::Fight)),
            Screen::Adviser => (Tab::Calculator, Some(Section::Adviser)),
            Screen::Focus => (Tab::Calculator, Some(Section::Focus)),
            Screen::Odds => (Tab::Calculator, Some(Section::Odds)),
            Screen::Armies => (Tab::Prepare, None),
        };
        Ok(Link::new(game, View { tab, section }))
    }
}

impl Save {
    pub fn migrate(self) -> Result<saves::Save, Problem> {
        check_version(self.version.unwrap_or(1), "save")?;
        let holds = match self.holds {
            Kept::Unit(side) => saves::Kept::Unit(Member::new(Id(0), side.makeup()).into()),
            Kept::Matchup(matchup) => saves::Kept::Matchup(matchup.migrate()?.game.into()),
            Kept::List { name, edition, mut units } => {
                let faction = units.first().and_then(Side::faction);
                let detachments = units
                    .iter_mut()
                    .map(|side| std::mem::take(&mut side.unit.detachments))
                    .last()
                    .unwrap_or_default();
                let units =
                    (0..).zip(units).map(|(id, side)| ListUnit { id, makeup: side.makeup() }).collect();
                saves::Kept::List(List { name, edition, faction, detachments, units, source: None }.into())
            }
        };
        Ok(saves::Save { name: self.name, holds })
    }
}

impl Backup {
    pub fn migrate(self) -> Result<backup::Backup, Problem> {
        let saves = self.saves.into_iter().map(Save::migrate).collect::<Result<_, _>>()?;
        Ok(backup::Backup { format: self.format, saves, unreadable: self.unreadable, ..Default::default() })
    }
}

/// The matchup in progress with the lists in play, which were kept by name; and whether it could not be read.
pub fn current(store: &dyn Store) -> Result<(Option<Game>, bool), Problem> {
    for slot in 1..100 {
        let Some(text) = store.get(&format!("plaguetally.current.{slot}"))? else {
            return Ok((None, slot > 1));
        };
        let Ok(saves::Save { holds: saves::Kept::Matchup(mut game), .. }) = saves::Save::read(&text) else {
            continue;
        };
        let saves = Saves::read(store)?.readable;
        for who in Who::BOTH {
            let name = store.get(who.pick("plaguetally.fielded.1.yours", "plaguetally.fielded.1.theirs"))?;
            let found = saves.iter().find(|(_, save)| {
                Some(&save.name) == name.as_ref() && matches!(save.holds, saves::Kept::List(_))
            });
            game.army_mut(who).list = found.map(|(id, _)| id.clone());
        }
        return Ok((Some(*game), false));
    }
    Ok((None, true))
}
