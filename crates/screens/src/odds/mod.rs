//! Quick tools for the rolls around a fight, filled in from the two units.

mod contagion;
mod harm;
mod movement;
mod nerve;

use plaguetally_armies::{answer::Tone, settings::BOARDING_ACTIONS};
use plaguetally_rules::{Problem, book};

use crate::desk::Desk;

type Tool = fn(&mut Desk<'_>) -> Result<(), Problem>;

const TOOLS: [(&str, Tool); 12] = [
    ("Charge", movement::charge),
    ("Threat range", movement::threat),
    ("Battle-shock", nerve::battle_shock),
    ("Desperate Escape", harm::desperate_escape),
    ("Hazardous", harm::hazardous),
    ("Contagion Range", contagion::range),
    ("Deadly Vectors", harm::deadly_vectors),
    ("Leechspore Eruption", harm::leechspore_eruption),
    ("Deadly Demise", harm::deadly_demise),
    ("Eater Plague", harm::eater_plague),
    ("Host of Plagues", harm::host_of_plagues),
    ("Numberless Horde", contagion::numberless_horde),
];

pub fn show(desk: &mut Desk<'_>) -> Result<(), Problem> {
    desk.group("Table odds");
    desk.pick("odds.tool", "Roll", &TOOLS)(desk)?;
    desk.group("Game mode");
    if desk.check(BOARDING_ACTIONS, "Boarding Actions", false) {
        desk.card("Boarding Actions stratagems");
        let rules = book::rules(desk.matchup.edition)
            .filter(|rule| rule.source() == book::Source::Core && rule.is_in_mode(true));
        for (rule, cost) in rules.filter_map(|rule| Some((rule, rule.command_points()?))) {
            let summary = if rule.has_id("insane-bravery") {
                "Bought after a failed Battle-shock test, which then passes."
            } else {
                rule.summary
            };
            desk.text(Tone::Muted, format!("{} ({cost} CP): {summary}", rule.name));
        }
    }
    Ok(())
}

/// A roll of 2D6, in words.
fn roll(need: Option<i32>) -> String {
    match need {
        None | Some(13..) => "out of reach".into(),
        Some(..=2) => "any".into(),
        Some(need) => format!("{need}+"),
    }
}
