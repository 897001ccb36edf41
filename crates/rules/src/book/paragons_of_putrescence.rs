use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new("Paragons of Putrescence", Kind::DetachmentRule, "Character units have +3\" Contagion Range.")
        .eleventh()
        .see(Place::TableOdds),
    Rule::stratagem("Aggravus Spasms", 1, Timing::Earlier, "It changes no dice.").eleventh(),
    Rule::stratagem("Simultaneous Contamination", 1, Timing::Earlier, "It changes no dice.").eleventh(),
    Rule::stratagem("Territorial Infection", 1, Timing::Earlier, "It changes no dice.").eleventh(),
    Rule::enhancement(
        "Rejuvenating Swarm",
        20,
        "The unit is -1 to be wounded when Strength beats Toughness.",
    )
    .eleventh()
    .needs(&[CHARACTER, INFANTRY, Need::Not("Terminator"), NO_HERO])
    .does(&[defence(Wound(-1)).when(&[When::Stronger])]),
    Rule::enhancement("Host of the Hybridised Pox", 40, "A second plague inside the unit's range.")
        .eleventh()
        .see(Place::Army)
        .needs(&[CHARACTER, INFANTRY, NO_HERO]),
];
