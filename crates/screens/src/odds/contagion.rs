//! What changes from one battle round to the next.

use plaguetally_armies::{answer::Tone, matchup::Who};
use plaguetally_rules::{
    Edition, Problem,
    book::{self, Detachment, Kind},
};

use crate::{desk::Desk, fight::usual_gap, tap::Tap};

/// Each with the units that Miasmic Bombardment picks, and the last round in which Poxwalkers arrive.
const SIZES: [(&str, (i32, i32)); 3] =
    [("Strike Force", (2, 4)), ("Incursion", (1, 3)), ("Onslaught", (3, 5))];

pub fn range(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let (matchup, eleventh) = (desk.matchup, desk.matchup.edition == Edition::Eleventh);
    let unit = &matchup.yours.unit;
    let has = |detachment: Detachment| unit.detachments.contains(&detachment.id());
    let round = desk.number("odds.round", "Battle round", 1..=5, 1);
    let gap = desk.number("odds.nearest", "Inches to your nearest model", 0..=60, usual_gap(matchup));

    desk.group("Each adds 3\"");
    let is_paragon = has(Detachment::ParagonsOfPutrescence) && unit.has_keyword("character");
    let boosts = [
        desk.check("odds.plaguesurge", "Plaguesurge (2 CP)", false),
        desk.check("odds.rancidity", "Reverberant Rancidity", false),
        desk.check("odds.blooming", "Blooming Pestilence (1 CP)", false),
        desk.check("unit.poxes", "Gift of Poxes", unit.has_rule("gift-of-poxes")),
        eleventh && desk.check("unit.paragons", "Paragons of Putrescence", is_paragon),
    ];
    let added = 3 * boosts.into_iter().filter(|&is_on| is_on).count() as i32;
    let range = |round: i32| (3 * round.min(3) + added).min(if eleventh { 12 } else { i32::MAX });

    desk.group("From afar");
    let objective =
        if eleventh { "Worldblight: on your objective" } else { "Worldblight: an objective is nearer" };
    let mut is_blighted = desk.check("odds.worldblight", objective, false);
    if is_blighted && !eleventh {
        // The objective has Nurgle's Gift, and of the boosts only the army's.
        let reach = 3 * round.min(3) + 3 * i32::from(boosts[0]);
        is_blighted = desk.number("odds.objective", "Inches to that objective", 0..=60, 3) <= reach;
    }
    let is_picked = desk.check("odds.bombardment", "Miasmic Bombardment picks it", false);
    let picks = is_picked.then(|| desk.pick("odds.size", "Battle size", &SIZES).0);
    let why = match () {
        () if gap <= range(round) => Some("It is within Contagion Range."),
        () if is_blighted => Some("Worldblight reaches it."),
        () if is_picked && gap > 12 => Some("Miasmic Bombardment reaches it."),
        () => None,
    };

    let plagues: Vec<_> = book::rules(matchup.edition).filter(|rule| rule.kind == Kind::Plague).collect();
    let mut by_round = Vec::new();
    desk.group("Manifold Maladies");
    if desk.check("unit.maladies", "Change the plague each round", has(Detachment::ChampionsOfContagion)) {
        let mut last = plagues.iter().position(|rule| matchup.yours.plague == Some(rule.id())).unwrap_or(0);
        for round in 1..=5 {
            let names = plagues.iter().map(|rule| rule.name.into()).collect();
            last = desk.index(&format!("odds.plague.{round}"), &format!("Round {round}"), names, last);
            by_round.push(plagues[last]);
        }
    }

    desk.figure("Contagion Range", format!("{}\"", range(round)), Some(Who::You));
    desk.figure("Afflicted", if why.is_some() { "Yes" } else { "No" }, why.map(|_| Who::You));
    desk.card("Their unit");
    let plague = by_round.get(round as usize - 1);
    let title = format!(
        "{}{}",
        why.map_or("Not Afflicted", |_| "Afflicted"),
        plague.map(|rule| format!(", {}", rule.name)).unwrap_or_default()
    );
    let is_set = matchup.yours.afflicts == why.is_some()
        && plague.is_none_or(|rule| matchup.yours.plague == Some(rule.id()));
    let button =
        (if is_set { "Applied" } else { "Apply" }, Tap::Afflict(why.is_some(), plague.map(|rule| rule.id())));
    desk.offer(title, String::new(), why.unwrap_or("Nothing reaches it.").into(), &[button]);
    if let Some(picks) = picks {
        desk.text(
            Tone::Muted,
            format!(
                "Miasmic Bombardment picks {picks} each round, from units over 12\" from all your models."
            ),
        );
    }
    let rows = (1..=5).map(|round| vec![round.to_string(), format!("{}\"", range(round))]);
    desk.table(if eleventh { "By round; 12\" at most" } else { "By round" }, &["Round", "Range"], rows);
    Ok(())
}

pub fn numberless_horde(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let (_, last) = desk.pick("odds.size", "Battle size", &SIZES);
    desk.figure("Free Poxwalkers", 10 * (last - 1), Some(Who::You));
    desk.card("Numberless Horde");
    let rows = (1..=5).map(|round| {
        let arrive = if (2..=last).contains(&round) { 10 } else { 0 };
        [round, arrive, 10 * (round.min(last) - 1)].map(|number| number.to_string()).into()
    });
    desk.table("Poxwalkers added", &["Round", "That round", "So far"], rows);
    Ok(())
}
