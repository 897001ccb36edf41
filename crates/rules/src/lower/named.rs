//! Looks up the rules that a unit lists, and those that follow from them.

use super::Lowering;
use crate::{
    Phase, Problem, Unit,
    book::{self, AFFLICTED, Action, DEATH_GUARD, Detachment, Kind, PLAGUE_LEGIONS, Rule, Scope},
    problem::Path,
};

/// A rule once, with every place that lists it: a rule never stacks with itself.
#[derive(Clone)]
pub(crate) struct Held {
    pub rule: &'static Rule,
    /// Listed on the unit as a whole.
    pub everywhere: bool,
    /// The lines that list it, each a bit.
    pub lines: u128,
    /// The lines and weapons that list it.
    pub weapons: Vec<(usize, usize)>,
}

#[derive(Clone, Default)]
pub(crate) struct Rules(pub Vec<Held>);

impl Rules {
    pub fn hold(&mut self, rule: &'static Rule) -> &mut Held {
        let at = self.0.iter().position(|held| held.rule == rule).unwrap_or_else(|| {
            self.0.push(Held { rule, everywhere: false, lines: 0, weapons: Vec::new() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.iter().any(|held| held.rule.has_id(id))
    }

    /// Whether a rule that is in force does this.
    pub fn do_in(&self, action: Action, phase: Phase, out_of_phase: bool) -> bool {
        self.0.iter().any(|held| {
            held.rule.timing.allows(phase, out_of_phase) && held.rule.actions().any(|own| own == action)
        })
    }
}

impl Held {
    /// The lines that bear it. Listed on the unit, that is the first character who could, or the first line.
    pub fn bearers(&self, unit: &Unit) -> u128 {
        let fallback = || unit.models.iter().position(|model| model.character).unwrap_or(0);
        self.lines | if self.everywhere { 1 << self.rule.bearer(unit).unwrap_or_else(fallback) } else { 0 }
    }

    /// Whether it lapses when its bearers die. Listed on a unit, only a character's enhancement does.
    pub fn is_mortal(&self, unit: &Unit) -> bool {
        !self.everywhere || (self.rule.is_borne() && self.rule.bearer(unit).is_some())
    }

    /// Whether a clause of this scope reaches a line, as the unit stands.
    pub fn reaches(&self, scope: Scope, unit: &Unit, line: usize) -> bool {
        let listed = self.everywhere || self.lines != 0;
        listed
            && match scope {
                Scope::Unit | Scope::OneWeapon => true,
                Scope::Leading => self.everywhere || unit.is_attached(),
                Scope::Bearer => self.bearers(unit) >> line & 1 == 1,
                Scope::Bodyguards => !unit.models[line].character,
                Scope::Leaders => unit.models[line].character,
                Scope::EveryModel => self.everywhere || self.lines.count_ones() as usize == unit.models.len(),
            }
    }
}

impl Lowering<'_> {
    pub(super) fn rules(&mut self, unit: &Unit, phase: Phase, path: &Path<'_>) -> Result<Rules, Problem> {
        let mut rules = Rules::default();
        for (index, id) in unit.plagues.iter().enumerate() {
            let path = path.item("plagues", index);
            if self.look_up(id, unit, phase, &path)?.is_some_and(|rule| rule.kind != Kind::Plague) {
                return Err(Problem::new("conflict", path, format!("\"{id}\" is not a plague")));
            }
        }
        for (index, id) in unit.rules.iter().enumerate() {
            let path = path.item("rules", index);
            let Some(rule) = self.look_up(id, unit, phase, &path)? else { continue };
            match rule.is_leaders() {
                // It lapses with the models that have it.
                Some(leaders) if unit.is_attached() => {
                    let lines =
                        unit.models.iter().enumerate().filter(|(_, model)| model.character == leaders);
                    lines.for_each(|(line, _)| rules.hold(rule).lines |= 1 << line);
                }
                Some(_) => {
                    self.warn(
                        "what-if",
                        &path,
                        format!("{} is a what-if: needs an Attached unit", rule.name),
                    );
                    rules.hold(rule).everywhere = true;
                }
                None => rules.hold(rule).everywhere = true,
            }
        }
        for (line, model) in unit.models.iter().enumerate() {
            let path = path.item("models", line);
            for (index, id) in model.rules.iter().enumerate() {
                if let Some(rule) = self.look_up(id, unit, phase, &path.item("rules", index))? {
                    rules.hold(rule).lines |= 1 << line;
                }
            }
            for (weapon, carried) in model.weapons.iter().enumerate() {
                let path = path.item("weapons", weapon);
                for (index, id) in carried.rules.iter().enumerate() {
                    let path = path.item("rules", index);
                    let Some(rule) = self.look_up(id, unit, phase, &path)? else { continue };
                    if !rule.actions().all(|action| matches!(action, Action::Attack(_))) {
                        let message = format!(
                            "{} does more than change attacks, so list it on the model or the unit",
                            rule.name
                        );
                        return Err(Problem::new("conflict", path, message));
                    }
                    rules.hold(rule).weapons.push((line, weapon));
                }
            }
        }
        self.add_detachment_rules(unit, &mut rules, path)?;
        let granted = rules.0.iter().flat_map(|held| held.rule.actions());
        let granted: Vec<_> = granted
            .filter_map(|action| {
                if let Action::Grant(id) = action { book::find(self.scenario.edition, id) } else { None }
            })
            .collect();
        granted.into_iter().for_each(|rule| rules.hold(rule).everywhere = true);
        if !unit.unmodelled.is_empty() {
            let name = unit.name.as_deref().unwrap_or("this unit");
            self.warn(
                "not-modelled",
                &path.field("unmodelled"),
                format!("Not modelled for {name}: {}", unit.unmodelled.join(", ")),
            );
        }
        Ok(rules)
    }

    fn add_detachment_rules(&self, unit: &Unit, rules: &mut Rules, path: &Path<'_>) -> Result<(), Problem> {
        for (index, id) in unit.detachments.iter().enumerate() {
            let Some(detachment) = Detachment::find(id) else {
                let (path, known) = (path.item("detachments", index), Detachment::ALL.map(Detachment::id));
                return Err(Problem::unknown("unknown-detachment", path, "detachment", id, &known));
            };
            let is_ours = unit.faction.as_deref().is_none_or(|faction| faction == DEATH_GUARD)
                && !unit.has_keyword(PLAGUE_LEGIONS);
            for rule in
                book::rules(self.scenario.edition).filter(|rule| is_ours && rule.kind == Kind::DetachmentRule)
            {
                if !rule.clauses.is_empty()
                    && rule.detachment() == Some(detachment)
                    && rule.unmet_needs(unit).is_empty()
                {
                    rules.hold(rule).everywhere = true;
                }
            }
        }
        Ok(())
    }

    fn look_up(
        &mut self,
        id: &str,
        unit: &Unit,
        phase: Phase,
        path: &Path<'_>,
    ) -> Result<Option<&'static Rule>, Problem> {
        let edition = self.scenario.edition;
        if let Some(rule) = book::find(edition, id) {
            let objections = book::objections(rule, unit, edition, phase);
            if !objections.is_empty() {
                self.warn("what-if", path, format!("{} is a what-if: {}", rule.name, objections.join("; ")));
            }
            if rule.clauses.is_empty() && rule.kind != Kind::Plague {
                self.warn(
                    "no-effect",
                    path,
                    format!("{} changes no attack dice here. {}", rule.name, rule.summary),
                );
            }
            return Ok(Some(rule));
        }
        let Some(rule) = book::all().find(|rule| rule.has_id(id)) else {
            let known: Vec<String> = book::rules(edition).map(Rule::id).collect();
            return Err(Problem::unknown("unknown-rule", path, "rule", id, &known));
        };
        self.warn(
            "other-edition",
            path,
            format!("{} is not in {edition} edition, so it does nothing", rule.name),
        );
        Ok(None)
    }

    /// The rule with this id, and with Afflicted the army's plagues.
    pub(super) fn inflicted(&self, id: &'static str, by: &Unit) -> Vec<&'static Rule> {
        let plagues = by.plagues.iter().map(String::as_str).filter(|_| id == AFFLICTED);
        [id].into_iter().chain(plagues).filter_map(|id| book::find(self.scenario.edition, id)).collect()
    }
}
