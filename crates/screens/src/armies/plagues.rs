//! Which plague does most against a whole army.

use plaguetally_armies::{
    answer::Tone,
    matchup::{Side, Who},
};
use plaguetally_rules::{
    Problem,
    book::{self, Kind},
    spread::decimal,
};

use super::{
    Armies,
    map::average,
    trade::{Attacks, Trade},
};
use crate::{desk::Desk, tap::Tap};

pub fn show(desk: &mut Desk<'_>, armies: &Armies, attacks: Attacks) -> Result<(), Problem> {
    if !armies.are_loaded(desk) {
        return Ok(());
    }
    let has_plagues = |who: &Who| armies.sides[who.index()].iter().any(Side::is_death_guard);
    let Some(who) = Who::BOTH.into_iter().find(has_plagues) else {
        desk.card("No plague");
        desk.text(Tone::Muted, "Neither list is Death Guard.");
        return Ok(());
    };
    armies.ask(desk, attacks);
    let (mut progress, enemy) = (desk.begin(), &armies.sides[who.other().index()]);
    let plagues = book::rules(desk.matchup.edition).filter(|rule| rule.kind == Kind::Plague);
    let choices: Vec<_> = [None].into_iter().chain(plagues.map(Some)).collect();
    let mut trades = Vec::new();
    for plague in &choices {
        let spreading =
            |side: &Side| Side { afflicts: true, plague: plague.map(|rule| rule.id()), ..side.clone() };
        let own: Vec<Side> = armies.sides[who.index()].iter().map(spreading).collect();
        progress(trades.len() as f64 / choices.len() as f64);
        let grid = |attackers, targets| {
            Trade::grid(desk.matchup, attackers, targets, attacks, &mut |_| ()).map(|grid| average(&grid))
        };
        trades.push((grid(&own, enemy)?, grid(enemy, &own)?));
    }
    let (slain, lost) = trades[0];
    let mut gains: Vec<_> = choices
        .iter()
        .zip(trades)
        .filter_map(|(rule, trade)| Some(((*rule)?, trade.0 - slain, lost - trade.1)))
        .collect();
    gains.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    gains.iter().take(1).for_each(|(best, ..)| desk.figure("Best plague for the dice", best.name, Some(who)));
    desk.card("Points gained in an average matchup");
    for (rule, slays, saves) in gains {
        let label = if desk.matchup.side(who).plague == Some(rule.id()) { "Applied" } else { "Apply" };
        let detail =
            format!("Slays {} more, and saves {}. {}", decimal(slays, 1), decimal(saves, 1), rule.summary);
        desk.offer(
            rule.name.into(),
            format!("+{}", decimal(slays + saves, 1)),
            detail,
            &[(label, Tap::Plague(who, rule.id()))],
        );
    }
    desk.text(Tone::Muted, "Every pairing counts once, with the enemy always Afflicted, against Afflicted with no plague. Move, Leadership and OC are not weighed.");
    armies.notes(desk);
    Ok(())
}
