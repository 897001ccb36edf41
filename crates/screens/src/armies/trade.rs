//! What one unit does to another, as three numbers.

use plaguetally_armies::matchup::{Matchup, Side};
use plaguetally_rules::{
    Flag, Phase, Problem, Scenario, Unit, calculate,
    spread::{decimal, mean},
};

use crate::desk::likelihood;

#[derive(Clone, Copy, PartialEq)]
pub enum Attacks {
    Both,
    Shooting,
    Melee,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Wipe,
    Wounds,
    Points,
}

#[derive(Clone, Copy)]
pub struct Trade {
    pub wipe: f64,
    pub wounds: f64,
    pub points: f64,
}

impl Attacks {
    fn phases(self) -> &'static [Phase] {
        match self {
            Self::Both => &[Phase::Shooting, Phase::Fight],
            Self::Shooting => &[Phase::Shooting],
            Self::Melee => &[Phase::Fight],
        }
    }

    /// The phase in which the main screen shows these.
    pub fn phase(self, current: Phase) -> Phase {
        if self == Self::Both { current } else { self.phases()[0] }
    }

    pub fn heeds(self, flag: Flag) -> bool {
        self.phases().contains(if flag == Flag::Charged { &Phase::Fight } else { &Phase::Shooting })
    }
}

impl Trade {
    pub fn new(matchup: &Matchup, attacker: &Side, target: &Side, attacks: Attacks) -> Result<Self, Problem> {
        let attackers =
            attacks.phases().iter().map(|&phase| Unit { phase: Some(phase), ..attacker.facing(target) });
        let scenario =
            Scenario::new(matchup.edition, attacks.phases()[0], attackers.collect(), target.facing(attacker));
        let scenario = Scenario {
            distance: matchup.distance.filter(|_| attacks == Attacks::Shooting),
            rulings: matchup.rulings,
            ..scenario
        };
        let named = |problem: Problem| Problem {
            message: format!("{} against {}: {}", attacker.name(), target.name(), problem.message),
            ..problem
        };
        let report = calculate(&scenario).map_err(named)?;
        let lines = scenario.defender.models.iter().zip(&report.lines);
        let slain: f64 =
            lines.map(|(model, line)| model.points.unwrap_or(0.0) * mean(&line.models_slain)).sum();
        let own_wounds: i32 = attacker.unit.models.iter().map(|model| model.count * model.wounds).sum();
        let lost: f64 = report.attackers.iter().map(|losses| mean(&losses.wounds_lost)).sum();
        Ok(Self {
            wipe: report.attackers.last().map_or(0.0, |last| last.target_destroyed),
            wounds: mean(&report.wounds_lost),
            points: slain - attacker.points() * (lost / f64::from(own_wounds)).min(1.0),
        })
    }

    /// Each attacker against each target. Equal units are calculated once.
    pub fn grid(
        matchup: &Matchup,
        attackers: &[Side],
        targets: &[Side],
        attacks: Attacks,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Vec<Self>>, Problem> {
        let twin = |sides: &[Side], at: usize| sides[..at].iter().position(|other| *other == sides[at]);
        let twins: Vec<Option<usize>> = (0..targets.len()).map(|at| twin(targets, at)).collect();
        let mut grid: Vec<Vec<Self>> = Vec::new();
        for (at, attacker) in attackers.iter().enumerate() {
            progress(at as f64 / attackers.len() as f64);
            let mut row = twin(attackers, at).map(|twin| grid[twin].clone()).unwrap_or_default();
            for (target, twin) in targets.iter().zip(&twins).skip(row.len()) {
                row.push(
                    twin.map_or_else(|| Self::new(matchup, attacker, target, attacks), |twin| Ok(row[twin]))?,
                );
            }
            grid.push(row);
        }
        Ok(grid)
    }

    pub fn of(self, measure: Measure) -> f64 {
        match measure {
            Measure::Wipe => self.wipe,
            Measure::Wounds => self.wounds,
            Measure::Points => self.points,
        }
    }

    pub fn text(self, measure: Measure) -> String {
        match measure {
            Measure::Wipe => likelihood(self.wipe),
            Measure::Wounds => decimal(self.wounds, 1),
            Measure::Points => decimal(self.points, 0),
        }
    }

    pub fn sentence(self) -> String {
        format!(
            "Wipe {}, {} wounds, {} points.",
            self.text(Measure::Wipe),
            self.text(Measure::Wounds),
            self.text(Measure::Points)
        )
    }
}
