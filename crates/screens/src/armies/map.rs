//! The heat map, and the lists that stand for it on a phone.

use plaguetally_armies::{
    answer::{Block, Cell, Tone},
    matchup::Who,
};
use plaguetally_rules::{Problem, spread::decimal};

use super::{
    Armies, csv,
    trade::{Attacks, Measure, Trade},
};
use crate::{desk::Desk, tap::Tap};

const MEASURES: [(&str, Measure); 3] =
    [("Points traded", Measure::Points), ("Wipe chance", Measure::Wipe), ("Wounds", Measure::Wounds)];
const LISTED: usize = 4;

struct Map<'m> {
    armies: &'m Armies,
    /// Yours attacking, then theirs.
    grids: [Vec<Vec<Trade>>; 2],
    attacks: Attacks,
    measure: Measure,
}

pub fn show(desk: &mut Desk<'_>, armies: &Armies, attacks: Attacks) -> Result<(), Problem> {
    if !armies.are_loaded(desk) {
        return Ok(());
    }
    let measure = desk.pick("armies.measure", "Measure", &MEASURES);
    let asked = [("armies.yours", "Threats to your", 0), ("armies.theirs", "Answers to their", 1)];
    let [yours, theirs] =
        asked.map(|(key, label, side)| desk.index(key, label, armies.names[side].clone(), 0));
    let who = desk.pick(
        "armies.direction",
        "The map shows",
        &[("You hit them", Who::You), ("They hit you", Who::They)],
    );
    armies.ask(desk, attacks);
    let (mut progress, [own, other]) = (desk.begin(), &armies.sides);
    let grids = [
        Trade::grid(desk.matchup, own, other, attacks, &mut |done| progress(done / 2.0))?,
        Trade::grid(desk.matchup, other, own, attacks, &mut |done| progress(0.5 + done / 2.0))?,
    ];
    for who in Who::BOTH {
        desk.figure(
            who.pick("Your average trade", "Their average trade"),
            format!("{} pts", decimal(average(&grids[who.index()]), 0)),
            Some(who),
        );
    }
    let map = Map { armies, grids, attacks, measure };
    map.heat(desk, who);
    map.ranking(desk, Who::You, theirs);
    map.ranking(desk, Who::They, yours);
    armies.notes(desk);
    Ok(())
}

/// The points traded in an average pairing.
pub fn average(grid: &[Vec<Trade>]) -> f64 {
    grid.iter().flatten().map(|trade| trade.points).sum::<f64>() / grid.iter().flatten().count() as f64
}

impl Map<'_> {
    fn open(&self, desk: &Desk<'_>, who: Who, attacker: usize, target: usize) -> Tap {
        let (yours, theirs) = who.pick((attacker, target), (target, attacker));
        Tap::Open(yours, theirs, self.attacks.phase(desk.matchup.phase))
    }

    fn heat(&self, desk: &mut Desk<'_>, who: Who) {
        let (grid, names) = (&self.grids[who.index()], &self.armies.names);
        let hottest = grid.iter().flatten().map(|trade| trade.of(self.measure)).fold(1.0, f64::max);
        let rows = grid.iter().zip(&names[who.index()]).enumerate().map(|(attacker, (trades, name))| {
            let cells = trades.iter().enumerate().map(|(target, trade)| Cell {
                text: trade.text(self.measure),
                heat: (6.0 * trade.of(self.measure) / hottest).min(5.0) as u8,
                tap: self.open(desk, who, attacker, target).write(),
            });
            (name.clone(), cells.collect())
        });
        let caption = MEASURES
            .iter()
            .filter(|(_, own)| *own == self.measure)
            .map(|(name, _)| format!("{name}, by each row against each column"));
        let map = Block::Heat(caption.collect(), names[who.other().index()].clone(), rows.collect());
        desk.card(who.pick("You hit them", "They hit you"));
        desk.add(map);
        if self.attacks == Attacks::Both {
            desk.text(
                Tone::Muted,
                "Each figure is for shooting and then melee. Its matchup opens on one phase at a time.",
            );
        }
        desk.add(Block::Download("Export as CSV".into(), "plaguetally-armies.csv".into(), self.table()));
    }

    /// The units of `who` that do most to one target.
    fn ranking(&self, desk: &mut Desk<'_>, who: Who, target: usize) {
        let (grid, names) = (&self.grids[who.index()], &self.armies.names);
        desk.card(format!(
            "{} {}",
            who.pick("Best answers to", "Biggest threats to"),
            names[who.other().index()][target]
        ));
        let mut order: Vec<usize> = (0..grid.len()).collect();
        order.sort_by(|&a, &b| grid[b][target].of(self.measure).total_cmp(&grid[a][target].of(self.measure)));
        for attacker in order.into_iter().take(LISTED) {
            let (trade, open) = (grid[attacker][target], self.open(desk, who, attacker, target));
            desk.offer(
                names[who.index()][attacker].clone(),
                trade.text(self.measure),
                trade.sentence(),
                &[("Open", open)],
            );
        }
    }

    fn table(&self) -> String {
        let mut rows = Vec::new();
        for who in Who::BOTH {
            let [attackers, targets] = [who, who.other()].map(|side| &self.armies.names[side.index()]);
            for (attacker, trades) in attackers.iter().zip(&self.grids[who.index()]) {
                let direction = who.pick("You hit them", "They hit you");
                rows.extend(targets.iter().zip(trades).map(|(target, trade)| {
                    ([direction, attacker, target], [trade.wipe, trade.wounds, trade.points])
                }));
            }
        }
        csv::write(&["Direction", "Attacker", "Target", "Wipe chance", "Wounds", "Points traded"], &rows)
    }
}
