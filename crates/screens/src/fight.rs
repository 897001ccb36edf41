//! Who wins the whole fight.

use plaguetally_armies::{
    answer::Tone,
    matchup::{Matchup, Who},
    menu::Menu,
};
use plaguetally_rules::{
    Edition, Fight, Opening, Phase, Plan, Problem,
    fight::{Fate, FightReport, fight},
    odds::Charge,
    spread::{Chance, decimal},
};

use crate::desk::{Desk, average, counted, likelihood};

const OPENINGS: [(&str, (Who, Opening)); 8] = [
    ("You charge", (Who::You, Opening::Charge)),
    ("They charge", (Who::They, Opening::Charge)),
    ("Engaged, your turn", (Who::You, Opening::Engaged)),
    ("Engaged, their turn", (Who::They, Opening::Engaged)),
    ("Your Heroic Intervention (1 CP)", (Who::You, Opening::Intervention)),
    ("Their Heroic Intervention (1 CP)", (Who::They, Opening::Intervention)),
    ("Your Heroic Intervention, any unit (2 CP)", (Who::You, Opening::CloseIntervention)),
    ("Their Heroic Intervention, any unit (2 CP)", (Who::They, Opening::CloseIntervention)),
];

pub fn show(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let matchup = desk.matchup;
    let plan = opening(desk);
    let plan = approach(desk, plan);
    Who::BOTH.into_iter().for_each(|who| rules(desk, who));
    let (yours, theirs) = (matchup.unit(Who::You), matchup.unit(Who::They));
    let input = Fight { version: 1, edition: matchup.edition, yours, theirs, plan, rulings: matchup.rulings };
    let report = fight(&input, &mut desk.begin())?;

    let wipes = [(&report.yours, &input.yours), (&report.theirs, &input.theirs)]
        .map(|(fate, unit)| Chance::of_wipe(fate.wiped, &fate.wounds_lost, unit));
    desk.figure("You wipe them", wipes[1], Some(Who::You));
    desk.figure("They wipe you", wipes[0], Some(Who::They));
    if let (Some(won), Some(lost)) = (report.theirs.points_lost, report.yours.points_lost) {
        let sign = if won - lost >= 0.5 { "+" } else { "" };
        desk.figure(
            "Points traded",
            format!("{sign}{}", decimal(won - lost, 0)),
            Some(if won < lost { Who::They } else { Who::You }),
        );
    }
    ending(desk, &input, &report, wipes);
    desk.card("Survivors");
    for (who, fate) in Who::BOTH.into_iter().zip([&report.yours, &report.theirs]) {
        let models = matchup.side(who).unit.model_count() as usize;
        let least = fate
            .survivors
            .iter()
            .position(|&chance| chance > 0.0)
            .filter(|_| wipes[who.index()] == Chance::Impossible);
        desk.chart(
            who.pick("Your models left", "Their models left"),
            who,
            &fate.survivors,
            [least.unwrap_or(0), models],
        );
    }
    desk.notes(&report.warnings);
    for side in
        [&matchup.yours, &matchup.theirs].into_iter().filter(|side| side.unit.has_rule("icon-of-despair"))
    {
        desk.text(Tone::Muted, format!("Battle-shock counts an Icon of Despair on {}.", side.name()));
    }
    desk.text(
        Tone::Muted,
        "Every model is in reach, and no one Falls Back. Stratagems and help from other units are used in the first \
         turn only, in each phase that they fit. Weapons are chosen once, against the enemy as it starts.",
    );
    Ok(())
}

/// Who starts the fight, and how long it lasts.
pub fn opening(desk: &mut Desk<'_>) -> Plan {
    desk.group("The fight");
    let options = match desk.matchup.edition {
        _ if desk.matchup.boarding_actions => 4,
        Edition::Tenth => 6,
        Edition::Eleventh => 8,
    };
    let (opener, opening) = desk.pick("fight.opening", "It starts with", &OPENINGS[..options]);
    Plan { opener, opening, rounds: desk.number("fight.rounds", "Rounds", 1..=5, 1), ..Plan::default() }
}

fn approach(desk: &mut Desk<'_>, mut plan: Plan) -> Plan {
    let matchup = desk.matchup;
    if plan.opening == Opening::Charge {
        plan.shoot_first =
            desk.check("fight.shoot", plan.opener.pick("You shoot first", "They shoot first"), false);
        let label = plan.opener.pick("They fire Overwatch (1 CP)", "You fire Overwatch (1 CP)");
        plan.overwatch = !matchup.boarding_actions && desk.check("fight.overwatch", label, false);
    }
    plan.roll_charge = plan.opening != Opening::Engaged && desk.check("fight.roll", "Roll the charge", false);
    if plan.roll_charge || plan.shoot_first || plan.overwatch {
        plan.distance = Some(desk.number("fight.gap", "Gap in inches", 1..=48, usual_gap(matchup)).into());
    }
    if plan.roll_charge {
        let charge = Charge::of(matchup.edition, &matchup.side(plan.opener).unit);
        let key = |name: &str| format!("unit.{}.charge.{name}", plan.opener.whose());
        plan.charge_modifier = desk.number(&key("modifier"), "Added to the charge", -6..=6, charge.modifier);
        plan.charge_reroll = desk.check(&key("reroll"), "Re-roll a failed charge", charge.reroll);
    }
    plan
}

pub fn usual_gap(matchup: &Matchup) -> i32 {
    matchup.distance.map_or(6, |inches| inches.ceil() as i32)
}

/// The toggles that bear on a fight, and any others that are on.
fn rules(desk: &mut Desk<'_>, who: Who) {
    let (side, matchup) = (desk.matchup.side(who), Matchup { phase: Phase::Fight, ..desk.matchup.clone() });
    let menu = Menu::new(&matchup, who, side.is_death_guard() || side.afflicts);
    desk.group(who.pick("Your rules", "Their rules"));
    let is_legal = |rule| {
        plaguetally_rules::book::objections(
            rule,
            &side.unit.without_stratagems(),
            matchup.edition,
            Phase::Fight,
        )
        .is_empty()
    };
    let bought = menu.stratagems.into_iter().filter(|rule| {
        rule.is_listed_by(&side.unit) || (is_legal(rule) && rule.timing.allows(Phase::Fight, false))
    });
    menu.gift.into_iter().for_each(|rule| desk.toggle(who, rule));
    for rule in menu.whole_fight.into_iter().chain(bought) {
        desk.toggle(who, rule);
        desk.hint(rule.summary);
    }
}

fn ending(desk: &mut Desk<'_>, input: &Fight, report: &FightReport, wipes: [Chance; 2]) {
    let (plan, fates) = (input.plan, [&report.yours, &report.theirs]);
    desk.card("How it ends");
    let charge = if plan.roll_charge {
        format!("The charge succeeds {} of the time. ", counted(report.charge))
    } else {
        String::new()
    };
    desk.text(Tone::Verdict, format!("{charge}{} strike first.", report.strikes_first.pick("You", "They")));
    let row =
        |name: &str, cell: &dyn Fn(&Fate) -> String| vec![name.to_owned(), cell(fates[0]), cell(fates[1])];
    let unknown = || "not known".to_owned();
    let weak = if input.edition == Edition::Tenth {
        "Left below half strength"
    } else {
        "Left at half strength or less"
    };
    let rows = [
        vec!["Wiped out".into(), wipes[0].to_string(), wipes[1].to_string()],
        row("Models left", &|fate| average(&fate.survivors)),
        row("Wounds lost", &|fate| average(&fate.wounds_lost)),
        row(weak, &|fate| likelihood(fate.below_half)),
        row("Battle-shocked next", &|fate| fate.battle_shocked.map_or_else(unknown, likelihood)),
        row("Points slain", &|fate| fate.points_lost.map_or_else(unknown, |points| decimal(points, 0))),
    ];
    desk.table("Chances and averages", &["At the end", "Your unit", "Their unit"], rows);
    for (who, unit) in
        Who::BOTH.into_iter().zip([&input.yours, &input.theirs]).filter(|(_, unit)| unit.is_attached())
    {
        for (model, line) in
            unit.models.iter().zip(&fates[who.index()].lines).filter(|(model, _)| model.character)
        {
            let name = model.name.as_deref().unwrap_or("leader");
            desk.text(
                Tone::Verdict,
                format!(
                    "{} {name} lives: {}",
                    who.pick("Your", "Their"),
                    likelihood(1.0 - line.survivors[0])
                ),
            );
        }
    }
    if plan.rounds > 1 {
        let rows = (0..plan.rounds as usize)
            .map(|round| row(&(round + 1).to_string(), &|fate| likelihood(fate.wiped_after[round])));
        desk.table("Wiped out by each round", &["Round", "Your unit", "Their unit"], rows);
    }
}
