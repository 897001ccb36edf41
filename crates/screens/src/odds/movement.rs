//! Charges, and how far a unit threatens.

use plaguetally_armies::{answer::Tone, matchup::Who};
use plaguetally_rules::{
    Edition, Problem, Unit,
    odds::{Charge, two_dice},
    spread::decimal,
};

use super::roll;
use crate::{
    desk::{Desk, counted},
    fight::usual_gap,
};

#[derive(Clone, Copy, PartialEq)]
enum From {
    Table,
    DeepStrike,
    CloseDeepStrike,
    RapidIngress,
    Intervention,
    CloseIntervention,
}

const FROM: [(&str, From); 6] = [
    ("The table", From::Table),
    ("Deep Strike", From::DeepStrike),
    ("Deep Strike, over 6\" away", From::CloseDeepStrike),
    ("Rapid Ingress, then a move", From::RapidIngress),
    ("Heroic Intervention (1 CP)", From::Intervention),
    ("Heroic Intervention, any unit (2 CP)", From::CloseIntervention),
];

/// "More than" a distance, by less than any roll can tell.
const JUST_OVER: f64 = 0.01;

pub fn charge(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let (matchup, tenth) = (desk.matchup, desk.matchup.edition == Edition::Tenth);
    let who = desk.side("odds.mover", "Unit", Who::You);
    let from = desk.pick(
        "odds.from",
        "Charging from",
        &FROM[..if matchup.boarding_actions { 3 } else { 6 - usize::from(tenth) }],
    );
    let arrival = if tenth { 9.0 } else { 8.0 } + JUST_OVER;
    let gap = match from {
        From::DeepStrike => arrival,
        From::CloseDeepStrike => 6.0 + JUST_OVER,
        From::RapidIngress => {
            let added = desk.number("odds.further", "Extra inches kept away", 0..=12, 0);
            // A move must end outside Engagement Range.
            (arrival + f64::from(added - movement(desk, who))).max(if tenth { 1.0 } else { 2.0 } + JUST_OVER)
        }
        _ => desk.number("odds.gap", "Gap in inches, rounded up", 1..=13, usual_gap(matchup)).into(),
    };
    let mut charge = modified(desk, who);
    let intervenes = matches!(from, From::Intervention | From::CloseIntervention);
    if intervenes {
        charge = charge.intervening(from == From::CloseIntervention);
    }
    let with_reroll = Charge { reroll: true, ..charge };
    desk.figure("Charge succeeds", counted(charge.chance(gap)), Some(who));
    desk.figure("Roll needed", roll(charge.need(gap)), None);
    desk.card("By distance");
    if intervenes && !tenth {
        desk.text(Tone::Verdict, "No Command Re-roll: the unit has had its one stratagem for this phase.");
    } else if !charge.reroll {
        desk.text(Tone::Verdict, format!("With a Command Re-roll: {}.", counted(with_reroll.chance(gap))));
    }
    let rows = (3..=charge.limit as i32).map(f64::from).map(|gap| {
        vec![
            format!("{}\"", decimal(gap, 0)),
            roll(charge.need(gap)),
            counted(two_dice(charge.need(gap).unwrap_or(13), false)),
            counted(with_reroll.chance(gap)),
        ]
    });
    desk.table("Charges", &["Gap up to", "Roll", "Chance", "Re-rolling"], rows);
    desk.text(
        Tone::Muted,
        if tenth {
            "The last inch is Engagement Range, and is not rolled for."
        } else {
            "The roll must cover the whole gap."
        },
    );
    Ok(())
}

pub fn threat(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let matchup = desk.matchup;
    let who = desk.side("odds.mover", "Unit", Who::You);
    let side = matchup.side(who);
    let key = |name: &str| format!("unit.{}.{name}", who.whose());
    let has_haze = matchup.edition == Edition::Tenth
        && side.unit.detachments.iter().any(|id| id == "flyblown-host")
        && side.unit.has_keyword("infantry")
        && !side.unit.has_keyword("poxwalkers");
    let scouts =
        desk.number(&key("scouts"), "Scouts move", 0..=12, side.scouts.max(if has_haze { 5 } else { 0 }));
    let moved = movement(desk, who);
    let transport = desk.pick(
        "odds.transport",
        "Transport",
        &[
            ("None", None),
            ("Disembarks before it moves", Some(false)),
            ("Disembarks after it moves", Some(true)),
        ],
    );
    let carried = if transport == Some(true) {
        desk.number("odds.carried", "The transport's Move", 0..=24, 12)
    } else {
        moved
    };
    let base = scouts + carried + if transport.is_some() { 3 } else { 0 };
    desk.card("Threat range");
    if transport == Some(true) {
        desk.figure("Reach", format!("{base}\""), Some(who));
        desk.text(Tone::Verdict, "After its transport has moved, the unit can neither move nor charge.");
        return Ok(());
    }
    let rerolls = side.unit.is_attached()
        && ["sickening-vitality", "vile-vigour"].iter().any(|id| side.unit.has_rule(id));
    let rerolls = desk.check(&key("advance-reroll"), "Re-roll Advances", rerolls);
    let runs = desk.check(&key("advance-charge"), "Can charge after Advancing", false);
    let charge = modified(desk, who);

    // An Advance is re-rolled whenever a fresh one is likelier to do.
    let advancing = |chance: &dyn Fn(i32) -> f64| {
        let fresh = (1..=6).map(chance).sum::<f64>() / 6.0;
        if rerolls { (1..=6).map(|roll| chance(roll).max(fresh)).sum::<f64>() / 6.0 } else { fresh }
    };
    let reaches = |gap: i32| {
        if runs {
            advancing(&|roll| charge.chance((gap - base - roll).into()))
        } else {
            charge.chance((gap - base).into())
        }
    };
    let furthest = |least: f64| (base..=base + 18).rfind(|&gap| reaches(gap) >= least).unwrap_or(base);
    desk.figure("Even odds to charge", format!("{}\"", furthest(0.5)), Some(who));
    desk.figure("Longest charge", format!("{}\"", furthest(f64::MIN_POSITIVE)), Some(who));
    let rows =
        (base + 3..=furthest(f64::MIN_POSITIVE)).map(|gap| vec![format!("{gap}\""), counted(reaches(gap))]);
    desk.table("Moving, then charging", &["Enemy within", "Chance"], rows);
    let rows = (1..=6).map(|extra| {
        vec![format!("{}\"", base + extra), counted(advancing(&|roll| f64::from(roll >= extra)))]
    });
    desk.table("Advancing", &["Covers", "Chance"], rows);
    if scouts > 0 {
        desk.text(Tone::Muted, "Scouts move before the first turn only, and must end over 9\" from enemies. Set it to 0 for a later turn.");
    }
    Ok(())
}

fn movement(desk: &mut Desk<'_>, who: Who) -> i32 {
    desk.number(&format!("unit.{}.move", who.whose()), "Move", 0..=30, usual_move(&desk.matchup.unit(who)))
}

/// Its slowest model's, with its own rules and the enemy's plague.
fn usual_move(unit: &Unit) -> i32 {
    let printed = unit.models.iter().filter_map(|model| model.movement).min().unwrap_or(6);
    let leaders = ["sickening-vitality", "vile-vigour"]
        .iter()
        .filter(|id| unit.is_attached() && unit.has_rule(id))
        .count();
    (printed + leaders as i32 + i32::from(unit.has_rule("gnawing-hunger"))
        - i32::from(unit.has_rule("scabrous-soulrot")))
    .max(1)
}

fn modified(desk: &mut Desk<'_>, who: Who) -> Charge {
    let (edition, key) = (desk.matchup.edition, |name: &str| format!("unit.{}.charge.{name}", who.whose()));
    let own = Charge::of(edition, &desk.matchup.side(who).unit);
    let mut modifier = desk.number(&key("modifier"), "Added to the charge", -6..=6, own.modifier);
    let reroll = desk.check(&key("reroll"), "Re-roll a failed charge", own.reroll);
    if desk.matchup.side(who.other()).is_death_guard()
        && desk.check("odds.mire", "Stinking Mire (1 CP)", false)
    {
        // In 10th edition it does not stack with other penalties.
        modifier = if edition == Edition::Tenth { (modifier.max(0) - 2).min(modifier) } else { modifier - 1 };
    }
    Charge { modifier, reroll, ..own }
}
