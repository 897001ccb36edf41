//! Which rules a side is offered, and in what order: those that it can use now come first.

use plaguetally_rules::{
    Unit,
    book::{self, COMMAND_REROLL, Detachment, Kind, Rule, Source},
};

use crate::matchup::{Matchup, Who};

/// Always on the first screen, as what-ifs if need be: they are what players most often ask about.
const PINNED: [&str; 6] = [
    "disgustingly-resilient",
    "grotesque-fortitude",
    "blessings-of-filth",
    "malignance-magnified",
    "drawn-to-despair",
    "clutching-corruption",
];

/// It depends on the unit and the army but not on the toggles, so nothing moves when one is tapped.
#[derive(Clone, Default, PartialEq)]
pub struct Menu {
    pub gift: Vec<&'static Rule>,
    pub stratagems: Vec<&'static Rule>,
    /// The unit's conditional abilities, and enhancements that it can have.
    pub options: Vec<&'static Rule>,
    /// Abilities that switch on by themselves.
    pub automatic: Vec<&'static Rule>,
    pub support: Vec<&'static Rule>,
    /// They change who strikes, not the attacks.
    pub whole_fight: Vec<&'static Rule>,
    pub common: Vec<&'static Rule>,
    /// Illegal here, or for the other phase.
    pub others: Vec<&'static Rule>,
}

impl Menu {
    /// Without `death_guard`, only the core rules and common effects are offered.
    pub fn new(matchup: &Matchup, who: Who, death_guard: bool) -> Self {
        let (edition, phase) = (matchup.edition, matchup.phase);
        let unit = &matchup.side(who).unit;
        let mut bare = Unit { rules: Vec::new(), ..unit.clone() };
        let is_innate = |id: &String| {
            book::find(edition, id).is_some_and(|rule| matches!(rule.kind, Kind::Ability | Kind::Aura))
        };
        bare.models.iter_mut().for_each(|model| model.rules.retain(is_innate));

        let (mut menu, mut pinned) = (Self::default(), Vec::new());
        for rule in book::rules(edition).filter(|rule| death_guard || rule.source() == Source::Core) {
            let is_legal = book::objections(rule, &bare, edition, phase).is_empty();
            let is_timely =
                is_legal && rule.is_in_mode(matchup.boarding_actions) && rule.timing.allows(phase, false);
            let is_ours = |own: Detachment| unit.detachments.contains(&own.id());
            let list = match rule.kind {
                Kind::Affliction | Kind::Plague => &mut menu.gift,
                _ if rule.clauses.is_empty() || rule.has_id("overwatch") => continue,
                _ if rule.is_leaders().is_some() && !unit.is_attached() => continue,
                _ if rule.is_listed_by(&bare) => &mut menu.automatic,
                Kind::DetachmentRule if is_legal && rule.detachment().is_some_and(is_ours) => {
                    &mut menu.automatic
                }
                _ if rule.has_id("fights-first") => &mut menu.whole_fight,
                Kind::DetachmentRule | Kind::Ability => continue,
                _ if !rule.changes_attacks() && is_legal => &mut menu.whole_fight,
                _ if !rule.changes_attacks() => continue,
                Kind::Common => &mut menu.common,
                Kind::Stratagem(_) if is_timely && !rule.has_id(COMMAND_REROLL) => &mut menu.stratagems,
                Kind::Stratagem(_) if PINNED.iter().any(|id| rule.has_id(id)) => &mut pinned,
                Kind::Conditional | Kind::Enhancement(_) if is_timely => &mut menu.options,
                Kind::Support | Kind::Aura if is_timely => &mut menu.support,
                _ => &mut menu.others,
            };
            list.push(rule);
        }
        menu.stratagems.extend(pinned);
        menu
    }
}
