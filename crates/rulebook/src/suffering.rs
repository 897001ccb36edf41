//! What mortal wounds from outside an attack do to a unit.

pub use plaguetally_engine::convolve;
use plaguetally_engine::{self as engine, Meter, limits};

use plaguetally_format::{Dice, Edition, Model, Phase, Problem, Scenario, Unit, Weapon};

use crate::{Rulebook, calculate, lower::lower, spread::add_at};

/// In each list, entry `k` is the chance of exactly `k`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Harm {
    pub wounds_lost: Vec<f64>,
    pub models_slain: Vec<f64>,
}

/// The total of `dice` rolls, each of which deals `amount` with this chance.
pub fn volley(dice: i32, chance: f64, amount: Dice) -> Vec<f64> {
    let mut one: Vec<f64> = amount.chances().iter().map(|share| share * chance).collect();
    one[0] += 1.0 - chance;
    (0..dice).fold(vec![1.0], |sum, _| convolve(&sum, &one))
}

/// `count` is the chance of each number of mortal wounds. They spill, Feel No Pain applies, and no model explodes.
pub fn mortal_wounds(
    book: &Rulebook,
    edition: Edition,
    unit: &Unit,
    count: &[f64],
    psychic: bool,
) -> Result<Harm, Problem> {
    let scenario = Scenario::new(edition, Phase::Fight, vec![bystander()], unit.clone());
    let lost: Vec<u16> = unit.models.iter().map(|model| model.wounds_lost as u16).collect();
    let ends = engine::suffer(
        &lower(book, &scenario)?.battle.defender,
        &lost,
        count,
        psychic,
        &Meter::new(limits::WORK),
    )?;
    Ok(harm(unit, ends.iter().map(|(lost, chance)| (&lost[..], *chance))))
}

/// Tests for this many Hazardous weapons. In 10th edition the wounds fall on the lines that carry one, or if
/// there are none, on any.
pub fn hazardous(book: &Rulebook, edition: Edition, unit: &Unit, tests: i32) -> Result<Harm, Problem> {
    let hazard = Weapon {
        count: tests.max(1),
        skill: Some(6),
        strength: 1,
        abilities: vec!["Hazardous".into()],
        unused: true,
        ..Weapon::basic()
    };
    let bears = |model: &Model| model.weapons.iter().any(Weapon::is_hazardous);
    let is_armed = unit.models.iter().any(bears);
    let mut tester = Unit { choices: Default::default(), ..unit.clone() };
    for model in &mut tester.models {
        model.weapons = if bears(model) || !is_armed { vec![hazard.clone()] } else { Vec::new() };
    }
    // One model rolls all the tests, so it needs a line of its own.
    let line = tester.models.iter().position(|model| !model.weapons.is_empty()).unwrap_or(0);
    if let Some(rest) = tester.models.get(line).filter(|model| model.count > 1).cloned() {
        tester.models.splice(
            line..=line,
            [Model { count: 1, ..rest.clone() }, Model { count: rest.count - 1, ..rest }],
        );
    }
    tester
        .models
        .iter_mut()
        .skip(line)
        .take(1)
        .flat_map(|model| &mut model.weapons)
        .for_each(|weapon| weapon.unused = tests == 0);
    let scenario =
        Scenario { end_states: true, ..Scenario::new(edition, Phase::Fight, vec![tester], bystander()) };
    let ends = calculate(book, &scenario)?.end_states.unwrap_or_default();
    Ok(harm(&scenario.attackers[0], ends.iter().map(|end| (&end.attacker[..], end.chance))))
}

fn harm<'e>(unit: &Unit, ends: impl Iterator<Item = (&'e [u16], f64)>) -> Harm {
    let mut harm = Harm::default();
    for (lost, chance) in ends {
        let lines = || unit.models.iter().zip(lost.iter().map(|&lost| i32::from(lost)));
        add_at(
            &mut harm.wounds_lost,
            lines().map(|(model, lost)| lost - model.wounds_lost).sum::<i32>() as usize,
            chance,
        );
        add_at(
            &mut harm.models_slain,
            lines().map(|(model, lost)| lost / model.wounds).sum::<i32>() as usize,
            chance,
        );
    }
    harm
}

/// The other side, where a scenario needs one. It has wounds enough to outlast any rule's mortal wounds.
fn bystander() -> Unit {
    Unit {
        models: vec![Model { count: 1, toughness: 100, save: 2, wounds: 300, ..Model::default() }],
        ..Unit::default()
    }
}
