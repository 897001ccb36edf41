//! Battle-shock and Leadership tests.

use plaguetally_armies::{answer::Tone, matchup::Who};
use plaguetally_rules::{Edition, Problem, odds::Nerve};

use super::roll;
use crate::desk::{Desk, counted};

/// What calls for the test, what that adds to the roll, and whether it is the Command phase's own.
const CAUSES: [(&str, (i32, bool)); 8] = [
    ("Its Command phase", (0, true)),
    ("Shock and Horror", (-1, false)),
    ("Nauseating Paroxysms, Horrifying Visage", (-1, false)),
    ("Face of Death, Mireslick", (0, false)),
    ("Eyestinger Storm", (0, true)),
    ("Tocsin of Misery", (0, true)),
    ("Tocsin of Misery, on a Psyker", (-1, true)),
    ("Entropic Knell", (-1, true)),
];

pub fn battle_shock(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let matchup = desk.matchup;
    let who = desk.side("odds.tester", "Unit", Who::They);
    let (cause, in_command_phase) = desk.pick("odds.cause", "Tests because of", &CAUSES);
    let mut nerve = ask(desk, who);
    nerve.modifier += cause;
    let fails = 1.0 - nerve.passes();
    desk.figure("Battle-shocked", counted(fails), Some(who.other()));
    desk.figure("Roll to pass", roll(Some(nerve.need())), None);
    desk.card("Insane Bravery (1 CP)");
    let worth = match (matchup.boarding_actions, in_command_phase) {
        (true, _) => format!(
            "Buy it after a failed test: the unit always passes, and you pay {} of the time.",
            counted(fails)
        ),
        (false, true) => format!(
            "Buy it before the roll, once a battle. It is needed {} of the time, and wasted otherwise.",
            counted(fails)
        ),
        (false, false) => "It covers only the tests of the unit's own Command phase, so not this one.".into(),
    };
    desk.text(Tone::Verdict, worth);
    let when = match matchup.edition {
        Edition::Tenth => {
            "A unit tests when it is below half strength. Shock wears off in its next Command phase."
        }
        Edition::Eleventh => {
            "A unit tests at half strength or less, and stays shocked until it passes. A shocked unit cannot use Insane Bravery."
        }
    };
    desk.text(Tone::Muted, format!("{when} No change takes Leadership past 8+."));
    Ok(())
}

pub fn ask(desk: &mut Desk<'_>, who: Who) -> Nerve {
    let (unit, enemy) = (desk.matchup.unit(who), desk.matchup.unit(who.other()));
    let own = Nerve::of(&unit, &enemy).unwrap_or(Nerve { leadership: 7, worsened: 0, modifier: 0 });
    let key = |name: &str| format!("unit.{}.{name}", who.whose());
    let leadership = desk.number(&key("leadership"), "Leadership", 4..=10, own.leadership);
    let modifier = desk.number(&key("nerve"), "Added to the roll", -3..=3, own.modifier);
    let soulrot = desk.check(&key("soulrot"), "Scabrous Soulrot", unit.has_rule("scabrous-soulrot"));
    let icon = desk.check(&key("icon"), "Icon of Despair within 6\"", enemy.has_rule("icon-of-despair"));
    Nerve { leadership, worsened: i32::from(soulrot) + i32::from(icon), modifier }
}
