//! Abilities of the allied daemons.

use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new("Daemon Lord of Nurgle", Kind::Aura, "Within 6\" of a Great Unclean One: +1 Toughness.")
        .needs(&[DAEMONS])
        .does(&[defence(Toughness(1))]),
    Rule::new(
        "Nurgle's Rot",
        Kind::Support,
        "A Great Unclean One saps the target: -1 Toughness, on top of Afflicted.",
    )
    .lasting(Span::Round)
    .does(&[attack(Toughness(-1))]),
    Rule::new("Virulent Blessing", Kind::Support, "Rotigus marks the target: +1 Damage.")
        .during(Timing::Fight)
        .needs(&[DAEMONS])
        .does(&[attack(AllocatedDamage(1))]),
    Rule::new(
        "Plague Drones' Death's Heads",
        Kind::Support,
        "Plague Drones hit the target earlier: re-roll wounds.",
    )
    .needs(&[DAEMONS])
    .does(&[attack(RerollWound(Reroll::Failed))]),
    Rule::ability("Grotesque Regeneration", "Survivors heal fully after each phase.")
        .does(&[act(Action::Regenerate)]),
    Rule::new("Mischief Makers", Kind::Aura, "An enemy engaged with Nurglings is -1 to hit in melee.")
        .does(&[act(Action::Hinder(Hit(-1))).when(&[When::Melee, When::Own("Titanic", false)])]),
    Rule::ability("Daemonic Icon", "The unit has Leadership 6+.").see(Place::TableOdds),
    Rule::ability("Instrument of Chaos", "+1 to charge rolls.").see(Place::TableOdds),
];
