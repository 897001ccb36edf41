//! Says why a rule would change nothing in a matchup.

use plaguetally_engine::{Effect, Stage};

use crate::{
    Edition, Flag, Phase, Report, Scenario, Step, StepKind,
    book::{self, AFFLICTED, Action, Clause, Count, Rule, Timing, When},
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
    let applies = |clause: &&Clause| clause.suits(phase);
    let clauses = || rule.clauses.iter().filter(|clause| !clause.action.shapes_fight());
    let Some(clause) = clauses().find(applies).or(clauses().next()) else {
        return if rule.clauses.is_empty() {
            "it changes no attack dice"
        } else {
            "it matters in the whole fight"
        }
        .into();
    };
    let attempt = match clause.action {
        Action::Defence(_) | Action::Hinder(_) | Action::Grant(_) | Action::Detonate => defending,
        _ => attacking,
    };
    let overwatch = attempt.scenario.attackers.iter().any(|unit| unit.is(Flag::Overwatch));
    match rule.timing {
        timing if timing.allows(phase, overwatch) => {}
        Timing::Fight | Timing::Charge => return "it works in the Fight phase".into(),
        _ if phase == Phase::Fight => return "it works in the Shooting phase".into(),
        _ => return "it does not work in Overwatch".into(),
    }
    let [without, with] = attempt.reports.map(attack_steps);
    let effect = match clause.action {
        _ if let Some(when) = clause.when.iter().find(|when| when.is_out_of_reach(attempt.scenario)) => {
            return when.unmet();
        }
        Action::Mortal(roll) if roll.dice == Count::WoundsLost => return "no model is wounded".into(),
        Action::Mortal(_) => {
            let when = clause.when.last().filter(|when| !when.is_about_reach());
            return when.map_or("the target cannot be hurt".into(), |when| when.unmet());
        }
        _ if with.is_empty() => return no_attacks(attempt.scenario, attempt.whose),
        Action::Attack(effect) | Action::Defence(effect) | Action::Hinder(effect) => effect,
        Action::Inflict(AFFLICTED) if attempt.scenario.defender.rules.iter().any(|id| id == AFFLICTED) => {
            return "it is already Afflicted".into();
        }
        Action::Detonate => return "no explosion can reach them".into(),
        _ => return "the rolls stay the same".into(),
    };
    if let Effect::Assault | Effect::Pistol = effect {
        return "the same guns can fire anyway".into();
    }
    let took_part = with.iter().any(|step| step.rules.iter().any(|used| used.name == rule.name));
    match clause
        .when
        .iter()
        .rfind(|when| !took_part && (!matches!(when, When::Melee | When::Ranged) || !applies(&clause)))
    {
        Some(when) => when.unmet(),
        None => unmoved(effect, &without, attempt.whose),
    }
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
        (Effect::CriticalHit(_), _)
            if steps.iter().any(|step| step.rules_at(Stage::Hit).any(makes_criticals)) =>
        {
            "hits are already critical on that roll".into()
        }
        (Effect::CriticalHit(_), _) => "no Lethal or Sustained Hits to gain".into(),
        (Effect::RerollHit(_) | Effect::RerollWound(_), _) => {
            "those dice cannot be re-rolled, or already are".into()
        }
        (Effect::RerollAttacks(_), _) => format!("{whose} weapons have fixed Attacks"),
        (Effect::Cover, _) => "cover changes no roll here".into(),
        (Effect::IgnoresCover, _) => "there is no cover that matters".into(),
        (Effect::ReachesUnseen, _) => "no model is out of sight".into(),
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

fn makes_criticals(name: &str) -> bool {
    let lowers = |action| matches!(action, Action::Attack(Effect::CriticalHit(_)));
    book::all().any(|rule| rule.name == name && rule.actions().any(lowers))
}

impl When {
    fn is_about_reach(self) -> bool {
        matches!(self, Self::Within(_) | Self::TargetUnengaged)
    }

    fn is_out_of_reach(self, scenario: &Scenario) -> bool {
        match self {
            Self::Within(inches) => {
                scenario.phase == Phase::Shooting && scenario.distance.is_some_and(|gap| gap > inches.into())
            }
            Self::TargetUnengaged => scenario.defender.is(Flag::Engaged),
            _ => false,
        }
    }

    fn unmet(self) -> String {
        match self {
            Self::Melee => "it works on melee attacks".into(),
            Self::Ranged => "it works on ranged attacks".into(),
            Self::TargetLacks(keywords) => format!("it does not work against {}", keywords.join(" or ")),
            Self::TargetHas(keywords) => format!("it works against {}", keywords.join(" or ")),
            Self::TargetUnderStrength => "the target is at full strength".into(),
            Self::TargetBelowHalf => "the target is not below half".into(),
            Self::HalfRange => "it works within half range".into(),
            Self::TargetUnengaged => "the target is engaged".into(),
            Self::Blast(true) => "there is no Blast weapon".into(),
            Self::Stronger => "no Strength beats its Toughness".into(),
            Self::Afflicted(true) => "the target is not Afflicted".into(),
            Self::Weapon(name) => format!("it needs {name}"),
            Self::Within(inches) => format!("it works within {inches}\""),
            Self::Own(keyword, false) => format!("it does not work on {keyword}"),
            _ => "its condition is not met".into(),
        }
    }
}
