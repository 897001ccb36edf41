//! Components for rules and for what holds for a whole army. Both tabs use them.

mod army;
mod effects;
mod toggle;
mod written;

pub use army::{Apply, ArmyChoices, BoardingActions, Distance, Switch, Switches, detachment_names};
pub use effects::{Abilities, AttackFields, DefenceFields};
pub use toggle::Toggles;
pub use written::{OwnRules, RuleDraft};
