//! Says why a rule would change nothing in a matchup.

use plaguetally_engine::{Effect, Stage};

use crate::{
    Edition, Flag, Phase, Report, Scenario, Step, StepKind,
    book::{Action, Clause, Rule, Timing, When},
};

/// One direction of a matchup, calculated with an explanation.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub scenario: &'a Scenario,
    /// Without the rule, and with it.
    pub reports: [&'a Report; 2],
    /// "your" or "their".
    pub whose: &'a str,
}

/// `attacking` is the direction in which the rule's unit attacks.
pub fn why_idle(rule: &Rule, attacking: Attempt<'_>, defending: Attempt<'_>) -> String {
    let phase = attacking.scenario.phase;
    let applies = |clause: &&Clause| {
        !clause.when.contains(if phase == Phase::Fight { &When::Ranged } else { &When::Melee })
    };
    let Some(clause) = rule.clauses.iter().find(applies).or(rule.clauses.first()) else {
        return "it changes no attack dice".into();
    };
    let (attempt, effect) = match clause.action {
        Action::Attack(effect) => (attacking, effect),
        Action::Defence(effect) => (defending, effect),
    };
    let overwatch = attempt.scenario.attackers.iter().any(|unit| unit.is(Flag::Overwatch));
    match rule.timing {
        timing if timing.allows(phase, overwatch) => {}
        Timing::Fight => return "it works in the Fight phase".into(),
        _ if phase == Phase::Fight => return "it works in the Shooting phase".into(),
        _ => return "it does not work in Overwatch".into(),
    }
    let [without, with] = attempt.reports.map(attack_steps);
    if with.is_empty() {
        return no_attacks(attempt.scenario, attempt.whose);
    }
    let took_part = with.iter().any(|step| step.rules.iter().any(|used| used.name == rule.name));
    if !took_part && let Some(when) = clause.when.last() {
        return when.unmet();
    }
    unmoved(effect, &without, attempt.whose)
}

pub fn why_flag_is_idle(flag: Flag, attacking: Attempt<'_>, defending: Attempt<'_>) -> String {
    let attempt = if flag == Flag::Cover { defending } else { attacking };
    let steps = attack_steps(attempt.reports[0]);
    if steps.is_empty() {
        return no_attacks(attempt.scenario, attempt.whose);
    }
    let why = match flag {
        Flag::Cover | Flag::TargetInCover => return unmoved(Effect::Cover, &steps, attempt.whose),
        Flag::HalfRange => "no Rapid Fire or Melta to gain",
        Flag::Stationary => "no Heavy weapon gains",
        Flag::Charged => "no Lance weapon gains",
        Flag::Spotted if attempt.scenario.edition == Edition::Tenth => "it matters in 11th edition",
        Flag::Spotted => "it needs stationary indirect fire",
        Flag::Advanced => "the guns have Assault",
        Flag::Overwatch | Flag::Indirect | Flag::Engaged | Flag::PlungingFire => "the rolls stay the same",
    };
    why.into()
}

pub fn no_attacks(scenario: &Scenario, whose: &str) -> String {
    format!(
        "{whose} unit has no {}",
        if scenario.phase == Phase::Fight { "melee weapon" } else { "gun that can fire" }
    )
}

pub fn attack_steps(report: &Report) -> Vec<&Step> {
    let steps = report.explanation.iter().flat_map(|explanation| &explanation.steps);
    steps.filter(|step| step.kind == StepKind::Attacks).collect()
}

/// The effect applies, but the dice need the same rolls.
fn unmoved(effect: Effect, steps: &[&Step], whose: &str) -> String {
    let stays = |what: &str, rolls: fn(&Step) -> &[u8]| {
        let rolls: Vec<u8> = steps.iter().flat_map(|step| rolls(step)).copied().collect();
        match rolls.split_first() {
            Some((7, rest)) if rest.iter().all(|&roll| roll == 7) => format!("there is no {what} either way"),
            Some((first, rest)) if rest.iter().all(|roll| roll == first) => {
                format!("the {what} stays at {first}+")
            }
            _ => format!("no {what} changes"),
        }
    };
    let rolls_to_hit = steps.iter().any(|step| !step.hit_on.is_empty());
    match (effect, effect.stage()) {
        (_, Stage::Hit) if !rolls_to_hit => format!("{whose} weapons hit without a roll"),
        (Effect::CriticalHit(_), _) => "no Lethal or Sustained Hits to gain".into(),
        (Effect::RerollHit(_) | Effect::RerollWound(_), _) => {
            "those dice cannot be re-rolled, or already are".into()
        }
        (Effect::RerollAttacks(_), _) => format!("{whose} weapons have fixed Attacks"),
        (Effect::Cover, _) => "cover changes no roll here".into(),
        (Effect::IgnoresCover, _) => "there is no cover that matters".into(),
        (Effect::Precision, _) => "no character is hiding in that unit".into(),
        (Effect::AllocatedDamage(..0), _) if steps.iter().all(|step| step.damage_range[1] <= 1) => {
            format!("{whose} weapons are Damage 1")
        }
        (_, Stage::Damage) if steps.iter().all(|step| step.damage_range[0] > 1) => {
            "each hit kills a model either way".into()
        }
        (_, Stage::Hit) => stays("hit roll", |step| &step.hit_on),
        (_, Stage::Wound) => stays("wound roll", |step| &step.wound_on),
        (_, Stage::Save) => stays("save", |step| &step.save_on),
        _ => "the result is the same".into(),
    }
}

impl When {
    fn unmet(self) -> String {
        match self {
            Self::Melee => "it works on melee attacks".into(),
            Self::Ranged => "it works on ranged attacks".into(),
            Self::TargetLacks(keywords) => format!("it does not work against {}", keywords.join(" or ")),
            Self::TargetUnderStrength => "the target is at full strength".into(),
        }
    }
}
