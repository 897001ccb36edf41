//! Several of your units into their one.

use plaguetally_armies::{
    answer::Tone,
    matchup::{MOST_ALLIES, Matchup, Side, Who},
    summary,
};
use plaguetally_rules::{
    Phase, Problem, Report, Scenario, calculate, focus::focus, letters::sentence, spread::Chance,
};

use crate::{
    desk::{Desk, average, counted, likelihood},
    tap::Tap,
};

pub fn show(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let matchup = desk.matchup;
    let allies = matchup.allies.iter().map(|ally| matchup.yours.enlist(ally));
    let sides: Vec<Side> = [matchup.yours.clone()].into_iter().chain(allies).collect();
    let attackers = sides.iter().map(|side| side.facing(&matchup.theirs)).collect();
    let scenario = Scenario { attackers, ..matchup.scenario(Who::You) };
    let phase = |at: usize| sides[at].unit.phase.unwrap_or(matchup.phase);
    let verb = |at: usize| if phase(at) == Phase::Fight { "fights" } else { "shoots" };

    // The units are listed first, so that one can be removed when there is no result.
    desk.card("Your units");
    let copy = (matchup.allies.len() < MOST_ALLIES).then_some(("Add a copy", Tap::CopyToAllies));
    desk.offer(sides[0].title(), verb(0).into(), "The unit of the main screen.".into(), copy.as_slice());
    for (at, side) in sides.iter().enumerate().skip(1) {
        let swap = if phase(at) == Phase::Fight { "Shoot instead" } else { "Fight instead" };
        let buttons =
            [(swap, Tap::SwapPhase(at - 1)), ("Edit", Tap::Lead(at - 1)), ("Remove", Tap::DropAlly(at - 1))];
        desk.offer(side.title(), verb(at).into(), extras(matchup, side), &buttons);
    }
    let found = focus(&scenario, &mut desk.begin()).and_then(|found| Ok((found, calculate(&scenario)?)));
    let (found, listed) = match found {
        Ok(found) => found,
        Err(problem) => {
            desk.text(Tone::Error, sentence(&problem.message));
            return Ok(());
        }
    };

    let kill = |report: &Report| report.attackers.last().map_or(0.0, |last| last.target_destroyed);
    let wipe = |chance| Chance::of_wipe(chance, &found.result.wounds_lost, &scenario.defender);
    let can_wipe = wipe(kill(&found.result)) != Chance::Impossible;
    let by_then = |chance| if can_wipe { likelihood(chance) } else { counted(chance) };
    desk.figure("Wipe, in the best order", wipe(kill(&found.result)), Some(Who::You));
    desk.figure("Models slain", average(&found.result.models_slain), Some(Who::You));
    desk.card(if found.exhaustive { "The best order" } else { "The best order found" });
    let rows = found.order.iter().zip(&found.result.attackers).enumerate().map(|(place, (&at, after))| {
        vec![format!("{}. {} {}", place + 1, sides[at].title(), verb(at)), by_then(after.target_destroyed)]
    });
    desk.table(&format!("Into {}", matchup.theirs.title()), &["Unit", "Wiped by then"], rows);
    if sides.len() == 1 {
        desk.text(Tone::Muted, "Add units to see how many it takes, and which should go first.");
    } else if !found.order.is_sorted() {
        desk.text(
            Tone::Muted,
            format!(
                "In the order listed: wipe {}, {} slain.",
                likelihood(kill(&listed)),
                average(&listed.models_slain)
            ),
        );
    }
    if !found.exhaustive {
        desk.text(Tone::Caution, "There are too many orders to try them all; a better one may exist.");
    }
    let (slain, models) = (&found.result.models_slain, scenario.defender.model_count() as usize);
    desk.chart("Models slain", Who::You, slain, [0, if can_wipe { models } else { slain.len() - 1 }]);
    desk.answer.cards.reverse();
    desk.notes(&found.result.warnings);
    for at in (0..sides.len()).filter(|&at| sides[at].unit.weapons_in(phase(at)).next().is_none()) {
        let weapon = if phase(at) == Phase::Fight { "melee weapon" } else { "gun" };
        desk.text(Tone::Caution, format!("{} has no {weapon}.", sides[at].name()));
    }
    desk.text(Tone::Muted, "Shooting comes before fighting, and the target does not strike back. Of orders that kill equally often, the one that kills soonest is best.");
    Ok(())
}

/// An ally's toggles are on no other screen.
fn extras(matchup: &Matchup, ally: &Side) -> String {
    let alone = Side { afflicts: false, ..ally.clone() };
    summary::switched_on(&Matchup::new(matchup.edition, alone, Side::default())).unwrap_or_default()
}
