//! What two units' rules add up to, outside attacks.

use plaguetally_format::{
    Edition, Rule, Unit,
    rule::{Clause, Scope, Traits},
};
use plaguetally_rulebook::{Rulebook, Standing};

/// What the unit's own rules give it, with any status that it suffers.
pub fn own(book: &Rulebook, edition: Edition, unit: &Unit, enemy: &Unit) -> Traits {
    sum(clauses(&book.in_force(edition, unit), Standing::facing(unit, enemy))
        .filter_map(|clause| clause.unit))
}

/// What the enemy's rules do to the unit.
pub fn imposed(book: &Rulebook, edition: Edition, unit: &Unit, enemy: &Unit) -> Traits {
    sum(clauses(&book.in_force(edition, enemy), Standing::facing(enemy, unit))
        .filter_map(|clause| clause.enemy))
}

fn clauses<'r>(rules: &'r [&Rule], standing: Standing<'r>) -> impl Iterator<Item = &'r Clause> {
    let clauses = rules.iter().flat_map(|rule| &rule.does);
    clauses.filter(move |clause| {
        standing.allows(clause) && (clause.to != Scope::Leading || standing.unit.is_attached())
    })
}

pub fn sum(all: impl IntoIterator<Item = Traits>) -> Traits {
    let best = |a: Option<i32>, b: Option<i32>| a.into_iter().chain(b).min();
    all.into_iter().fold(Traits::default(), |a, b| Traits {
        movement: a.movement + b.movement,
        scouts: a.scouts.max(b.scouts),
        charge: match a.sole_charge_penalty || b.sole_charge_penalty {
            true if a.charge < 0 && b.charge < 0 => a.charge.min(b.charge),
            _ => a.charge + b.charge,
        },
        sole_charge_penalty: a.sole_charge_penalty || b.sole_charge_penalty,
        reroll_charge: a.reroll_charge || b.reroll_charge,
        reroll_advance: a.reroll_advance || b.reroll_advance,
        deep_strike: a.deep_strike.max(b.deep_strike),
        passengers_charge: a.passengers_charge || b.passengers_charge,
        leadership: a.leadership + b.leadership,
        set_leadership: best(a.set_leadership, b.set_leadership),
        battle_shock: a.battle_shock + b.battle_shock,
        shocked_escape: a.shocked_escape + b.shocked_escape,
        aura: a.aura + b.aura,
        rechoose: a.rechoose || b.rechoose,
        second_choice: a.second_choice || b.second_choice,
    })
}
