//! One unit against the stock targets, for each 100 points that it costs.

use plaguetally_armies::{
    answer::{Block, Tone},
    matchup::{Side, Who},
    pack::{self, Pack},
    pick::Pick,
    stock::TARGETS,
};
use plaguetally_rules::{Problem, spread::decimal};

use super::{
    Armies, csv,
    trade::{Attacks, Measure, Trade},
};
use crate::desk::Desk;

pub fn show(desk: &mut Desk<'_>, armies: &Armies, attacks: Attacks) -> Result<(), Problem> {
    let matchup = desk.matchup;
    let names = [format!("As on the main screen: {}", matchup.yours.title())]
        .into_iter()
        .chain(armies.names[0].iter().cloned());
    let chosen = desk.index("armies.unit", "Your unit", names.collect(), 0);
    let own = Side { unit: matchup.yours.unit.without_stratagems(), ..matchup.yours.clone() };
    let unit = chosen.checked_sub(1).map_or(&own, |at| &armies.sides[0][at]);
    let has_points = unit.unit.models.iter().all(|model| model.points.is_some()) && unit.points() > 0.0;
    let points = if has_points {
        unit.points()
    } else {
        desk.number("unit.points", "Its cost in points", 1..=2000, 100).into()
    };
    armies.ask(desk, attacks);
    // Every file is asked for before any is missed, so that they are fetched together.
    let files = TARGETS.map(|(faction, _)| desk.host.file(&pack::path(matchup.edition, faction)));
    let (mut targets, mut rows) = (Vec::<Side>::new(), Vec::new());
    for ((_, name), file) in TARGETS.into_iter().zip(files) {
        let pack = Pack::read(
            &file.ok_or_else(|| Problem::new("invalid-value", "", "the unit data could not be loaded"))?,
        )?;
        let mut target = Pick::of(&pack, pack.sheet(name)?).build(&pack)?;
        target.unit.situation.clone_from(&matchup.theirs.unit.situation);
        let trade = Trade::new(matchup, unit, &target, attacks)?;
        rows.push((
            target.title(),
            trade,
            Trade { wounds: 100.0 * trade.wounds / points, points: 100.0 * trade.points / points, ..trade },
        ));
        targets.push(target);
    }
    if let Some((name, _, best)) = rows.iter().max_by(|a, b| a.2.points.total_cmp(&b.2.points)) {
        desk.figure(
            format!("Best for 100 points: against {name}"),
            format!("{} pts", best.text(Measure::Points)),
            Some(Who::You),
        );
    }
    let title = unit.title();
    desk.card(format!("{title}, {} pts", decimal(points, 0)));
    let cells = rows.iter().map(|(name, whole, each)| {
        vec![name.clone(), whole.text(Measure::Wipe), each.text(Measure::Wounds), each.text(Measure::Points)]
    });
    desk.table(
        "Wounds and points are for each 100 points of yours",
        &["Target", "Wipe", "Wounds", "Points"],
        cells,
    );
    let cells: Vec<_> = rows
        .iter()
        .map(|(name, _, each)| {
            (["You hit them", title.as_str(), name.as_str()], [each.wipe, each.wounds, each.points])
        })
        .collect();
    let head =
        ["Direction", "Attacker", "Target", "Wipe chance", "Wounds per 100 points", "Points per 100 points"];
    desk.add(Block::Download(
        "Export as CSV".into(),
        "plaguetally-targets.csv".into(),
        csv::write(&head, &cells),
    ));
    desk.text(Tone::Muted, "To compare loadouts, change the main screen's unit.");
    Armies { sides: [vec![unit.clone()], targets], names: Default::default() }.notes(desk);
    Ok(())
}
