//! Rolls that deal mortal wounds, or remove models.

use plaguetally_armies::{answer::Tone, matchup::Who};
use plaguetally_rules::{
    Dice, Edition, Problem,
    odds::two_dice,
    spread::{add_at, decimal, mean},
    suffering::{self, Harm, volley},
};

use super::nerve;
use crate::desk::{Desk, average, counted, likelihood};

const ONE: Dice = Dice::flat(1);

pub fn desperate_escape(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let who = desk.side("odds.faller", "Unit", Who::They);
    let unit = desk.matchup.unit(who);
    let models = unit.model_count();
    let tests =
        desk.number(&format!("unit.{}.escapees", who.whose()), "Models that test", 1..=models, models);
    let is_shocked = desk.check("odds.shocked", "It is Battle-shocked", false);
    let is_enfeebled = desk.check("odds.miasma", "Enfeebling Miasma", false) && is_shocked;
    let fails = if is_enfeebled { 3.0 / 6.0 } else { 2.0 / 6.0 };
    if desk.matchup.edition == Edition::Tenth {
        let slain = volley(tests, fails, ONE);
        desk.figure("Models lost", average(&slain), Some(who.other()));
        desk.figure("None lost", likelihood(slain[0]), Some(who));
        desk.card("Desperate Escape");
        desk.chart("Models lost", who.other(), &slain, [0, tests as usize]);
        desk.text(
            Tone::Muted,
            "Each model that crosses an enemy tests; if the unit is Battle-shocked, every model does.",
        );
        return Ok(());
    }
    let is_big =
        unit.models.iter().all(|model| unit.model_has(model, "monster") || unit.model_has(model, "vehicle"));
    strike(desk, who, &volley(tests, fails, Dice::flat(if is_big { 3 } else { 1 })), false)?;
    if !is_shocked {
        let shocked = 1.0 - nerve::ask(desk, who).passes();
        desk.text(
            Tone::Verdict,
            format!("It then rolls for Battle-shock, and fails {} of the time.", counted(shocked)),
        );
    }
    Ok(())
}

pub fn hazardous(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let who = desk.side("odds.firer", "Unit", Who::You);
    let (edition, unit) = (desk.matchup.edition, desk.matchup.unit(who));
    let carried = unit.models.iter().map(|model| {
        model.count
            * model
                .weapons
                .iter()
                .filter(|weapon| weapon.is_hazardous())
                .map(|weapon| weapon.count)
                .sum::<i32>()
    });
    let tests = desk.number(
        &format!("unit.{}.hazards", who.whose()),
        "Hazardous weapons used",
        1..=40,
        carried.sum(),
    );
    let passes: f64 = if edition == Edition::Tenth { 5.0 / 6.0 } else { 4.0 / 6.0 };
    desk.figure("A test fails", likelihood(1.0 - passes.powi(tests)), Some(who.other()));
    report(desk, who, &suffering::hazardous(edition, &unit, tests)?);
    Ok(())
}

pub fn deadly_vectors(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let is_weak = desk.check("odds.weak", "Their unit is below half strength", false);
    let units = desk.number("odds.vectors", "Afflicted enemy units", 1..=20, 1);
    let chance = 1.0 - two_dice(7 + i32::from(is_weak), false);
    strike(desk, Who::They, &volley(1, chance, Dice::D3), false)?;
    desk.text(
        Tone::Verdict,
        format!(
            "Across {units} such: {} mortal wounds on average.",
            average(&volley(units, chance, Dice::D3))
        ),
    );
    Ok(())
}

pub fn leechspore_eruption(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let models = &desk.matchup.yours.unit.models;
    let lost = models.iter().map(|model| model.wounds_lost).max().unwrap_or(0);
    let dice = desk.number("unit.leechspore", "Wounds that your model has lost", 1..=30, lost);
    let mut successes = Vec::new();
    volley(dice, 2.0 / 6.0, ONE)
        .into_iter()
        .enumerate()
        .for_each(|(count, chance)| add_at(&mut successes, count.min(6), chance));
    strike(desk, Who::They, &successes, false)?;
    desk.figure("You heal", average(&successes), Some(Who::You));
    desk.chart("Wounds healed", Who::You, &successes, [0, successes.len() - 1]);
    Ok(())
}

pub fn deadly_demise(desk: &mut Desk<'_>) -> Result<(), Problem> {
    const AMOUNTS: [Dice; 6] =
        [ONE, Dice::D3, Dice::D6, Dice::D6.plus(2), Dice::D6.plus(3), Dice::D6.plus(6)];
    let who = desk.side("odds.bomb", "The dying unit", Who::You);
    let own = desk
        .matchup
        .side(who)
        .unit
        .models
        .iter()
        .find_map(|model| model.deadly_demise)
        .map(|amount| amount.0);
    let amounts: Vec<Dice> = AMOUNTS.into_iter().chain(own.filter(|own| !AMOUNTS.contains(own))).collect();
    let usual = amounts.iter().position(|&amount| Some(amount) == own).unwrap_or(0);
    let key = format!("unit.{}.demise", who.whose());
    let amount =
        amounts[desk.index(&key, "Deadly Demise", amounts.iter().map(Dice::to_string).collect(), usual)];
    let models = desk.number("odds.bombs", "Models destroyed", 1..=10, 1);
    let is_sure = desk.check("odds.detonate", "Putrid Detonation on one (1 CP)", false);
    let mut wounds = volley(models - i32::from(is_sure), 1.0 / 6.0, amount);
    if is_sure {
        wounds = suffering::convolve(&wounds, &amount.chances());
    }
    strike(desk, who.other(), &wounds, false)?;
    desk.text(Tone::Muted, "Every unit within 6\" rolls its own mortal wounds, the dying model's included.");
    Ok(())
}

pub fn eater_plague(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let mut wounds = volley(1, 4.0 / 6.0, Dice::D6);
    wounds[0] -= 1.0 / 6.0;
    Dice::D3
        .plus(3)
        .chances()
        .into_iter()
        .enumerate()
        .for_each(|(count, chance)| add_at(&mut wounds, count, chance / 6.0));
    strike(desk, Who::They, &wounds, true)?;
    let own = suffering::mortal_wounds(
        desk.matchup.edition,
        &desk.matchup.unit(Who::You),
        &volley(1, 1.0 / 6.0, Dice::D3),
        true,
    )?;
    let lost = decimal(mean(&own.wounds_lost), 2);
    desk.text(
        Tone::Verdict,
        format!(
            "It backfires {} of the time, which costs your unit {lost} wounds on average.",
            counted(1.0 / 6.0)
        ),
    );
    Ok(())
}

pub fn host_of_plagues(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let is_afflicted = desk.check("unit.host", "Their unit is Afflicted", desk.matchup.yours.afflicts);
    strike(desk, Who::They, &volley(1, if is_afflicted { 5.0 / 6.0 } else { 4.0 / 6.0 }, Dice::D3), false)
}

/// Mortal wounds on one of the two units.
fn strike(desk: &mut Desk<'_>, who: Who, wounds: &[f64], psychic: bool) -> Result<(), Problem> {
    let any = 1.0 - wounds[0];
    desk.figure(
        "Any mortal wounds",
        if wounds[0] == 0.0 { counted(1.0) } else { likelihood(any) },
        Some(who.other()),
    );
    report(
        desk,
        who,
        &suffering::mortal_wounds(desk.matchup.edition, &desk.matchup.unit(who), wounds, psychic)?,
    );
    desk.chart("Mortal wounds", who.other(), wounds, [0, wounds.len() - 1]);
    Ok(())
}

fn report(desk: &mut Desk<'_>, who: Who, harm: &Harm) {
    desk.figure(
        who.pick("Wounds you lose", "Wounds they lose"),
        decimal(mean(&harm.wounds_lost), 2),
        Some(who.other()),
    );
    desk.card(format!("On {}", desk.matchup.side(who).title()));
    let dies =
        if harm.models_slain.len() == 1 { counted(0.0) } else { likelihood(1.0 - harm.models_slain[0]) };
    desk.text(Tone::Verdict, format!("A model dies {dies} of the time, after any Feel No Pain."));
}
