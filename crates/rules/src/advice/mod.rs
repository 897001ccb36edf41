//! What is worth a Command Point, which plague is best, and which free choices to make.

mod purchases;
mod tips;

pub use purchases::{Purchase, candidates};
use serde::Serialize;
pub use tips::{Tip, TipKind};

use crate::{
    Fight, Goal, Phase, Problem, Question, Scenario, Unit, Who,
    book::{self, AFFLICTED, Kind},
    budget::Budget,
    calculate_within, check_version,
    fight::fight_within,
    format::check::{listed, within},
    limits,
    ordering::Rank,
    problem::Path,
    spread::{Chance, mean},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Advice {
    /// With no stratagem on your unit.
    pub baseline: Score,
    /// Every legal combination within the Command Points, best first; of equals, the cheapest.
    pub purchases: Vec<Purchase>,
    /// Whether any purchase gains a percentage point, or a tenth of a wound, for each CP.
    pub worth_buying: bool,
    /// Your units as given, under each plague in place of the first. Empty if no plague reaches them.
    pub plagues: Vec<PlagueScore>,
    /// Free changes that help your unit as given.
    pub tips: Vec<Tip>,
    /// The searches that did not try everything: `purchases`, `fishing`, `firing-order`.
    pub not_exhaustive: Vec<&'static str>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Score {
    /// The chance to wipe their unit; for `survive`, that yours is not wiped.
    pub chance: f64,
    /// The average wounds that they lose; for `survive`, that you lose.
    pub wounds: f64,
    /// The chance is exactly 0 or 1.
    #[doc(hidden)]
    #[serde(skip)]
    pub is_sure: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlagueScore {
    pub plague: String,
    pub score: Score,
}

/// A question, with the work that its answer may still take.
struct Advising<'q> {
    question: &'q Question,
    budget: Budget,
}

impl std::ops::Deref for Advising<'_> {
    type Target = Question;

    fn deref(&self) -> &Question {
        self.question
    }
}

pub fn advise(question: &Question, progress: &mut dyn FnMut(f64)) -> Result<Advice, Problem> {
    question.check()?;
    let question = &Advising { question, budget: Budget::new() };
    let (_, warnings) = question.run(&question.yours, &question.theirs)?;
    let mut not_exhaustive = Vec::new();
    let (baseline, purchases) =
        purchases::rank(question, &mut not_exhaustive, &mut |done| progress(0.7 * done))?;
    let tips = tips::find(question, &mut not_exhaustive, &mut |done| progress(0.7 + 0.3 * done))?;
    let worth_buying = purchases.iter().any(|purchase| purchase.gain_per_cp >= question.goal.worth_a_cp());
    Ok(Advice {
        baseline,
        purchases,
        worth_buying,
        plagues: plagues(question)?,
        tips,
        not_exhaustive,
        warnings,
    })
}

fn plagues(question: &Advising<'_>) -> Result<Vec<PlagueScore>, Problem> {
    let all = || book::rules(question.edition).filter(|rule| rule.kind == Kind::Plague);
    let is_plague = |id: &String| all().any(|rule| rule.has_id(id));
    let is_reached = question.theirs.rules.iter().any(|id| id == AFFLICTED || is_plague(id));
    let scores = all().filter(|_| is_reached).map(|rule| {
        let (mut yours, mut theirs) = (question.yours.clone(), question.theirs.clone());
        for list in [&mut yours.plagues, &mut theirs.rules] {
            match list.iter().position(is_plague) {
                Some(first) => list[first] = rule.id(),
                None => list.push(rule.id()),
            }
        }
        Ok(PlagueScore { plague: rule.id(), score: question.run(&yours, &theirs)?.0 })
    });
    scores.collect()
}

impl Question {
    fn check(&self) -> Result<(), Problem> {
        check_version(self.version, "question")?;
        within(Some(self.cp), 0..=30, &Path::Root, "cp")?;
        listed(&self.without, &Path::Root, "without")?;
        if let Some(index) = self.without.iter().position(|id| book::all().all(|rule| !rule.has_id(id))) {
            let known: Vec<String> = book::rules(self.edition).map(book::Rule::id).collect();
            return Err(Problem::unknown(
                "unknown-rule",
                Path::Root.item("without", index),
                "rule",
                &self.without[index],
                &known,
            ));
        }
        match self.plan {
            Some(plan) if self.phase != Phase::Fight || plan.shoot_first || plan.overwatch => {
                Err(Problem::new(
                    "conflict",
                    "plan",
                    "the adviser spends in one phase, so a plan is for the Fight phase, without shooting",
                ))
            }
            _ => Ok(()),
        }
    }

    fn scenario(&self, attacker: &Unit, defender: &Unit) -> Scenario {
        let scenario = Scenario::new(self.edition, self.phase, vec![attacker.clone()], defender.clone());
        Scenario { distance: self.distance, rulings: self.rulings, ..scenario }
    }
}

impl Advising<'_> {
    fn run(&self, yours: &Unit, theirs: &Unit) -> Result<(Score, Vec<Problem>), Problem> {
        let attacker = if self.goal == Goal::Survive { Who::They } else { Who::You };
        let (own, target) = attacker.pick((yours, theirs), (theirs, yours));
        let (wiped, lost, warnings) = if let Some(plan) = self.plan {
            let Question { version, edition, rulings, .. } = *self.question;
            let fight =
                Fight { version, edition, yours: yours.clone(), theirs: theirs.clone(), plan, rulings };
            let report =
                self.budget.spend(limits::SEARCH_WORK, |meter| fight_within(&fight, meter, &mut |_| ()))?;
            let fate = attacker.pick(report.theirs, report.yours);
            (fate.wiped, fate.wounds_lost, report.warnings)
        } else {
            let report = self
                .budget
                .spend(limits::SEARCH_WORK, |meter| calculate_within(&self.scenario(own, target), meter))
                .map_err(|problem| problem.between(attacker))?;
            let warnings = report.warnings.into_iter().map(|warning| warning.between(attacker)).collect();
            (report.attackers[0].target_destroyed, report.wounds_lost, warnings)
        };
        let is_sure = Chance::of_wipe(wiped, &lost, target) == Chance::Impossible;
        Ok((Score { chance: attacker.pick(wiped, 1.0 - wiped), wounds: mean(&lost), is_sure }, warnings))
    }

    fn score(&self, yours: &Unit) -> Result<Score, Problem> {
        Ok(self.run(yours, &self.theirs)?.0)
    }
}

impl Goal {
    /// The goal's own figure comes first.
    #[doc(hidden)]
    pub fn rank(self, score: Score) -> Rank {
        match self {
            Self::Wipe => [score.chance, score.wounds, 0.0],
            Self::Damage => [score.wounds, score.chance, 0.0],
            Self::Survive => [score.chance, -score.wounds, 0.0],
        }
    }

    /// The least gain that counts as worth one Command Point.
    #[doc(hidden)]
    pub fn worth_a_cp(self) -> f64 {
        if self == Self::Damage { 0.1 } else { 0.01 }
    }
}
