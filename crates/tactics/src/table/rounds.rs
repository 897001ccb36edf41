//! What changes from one battle round to the next.

use plaguetally_format::{
    Rule,
    rule::{Kind, Spreads},
};
use plaguetally_game::{Edit, Toggle};

use super::{RuleSwitch, Table, usual_gap};

/// How far an army's status reaches, and whether that is as far as the enemy unit.
#[derive(Clone, Debug, PartialEq)]
pub struct AuraRange {
    pub name: String,
    pub status: String,
    pub round: i32,
    pub gap: i32,
    /// The rules that lengthen it, and those that carry it further afield.
    pub boosts: Vec<RuleSwitch>,
    pub spreads: Vec<RuleSwitch>,
    /// The inches to an objective that has the aura.
    pub objective: Option<i32>,
    /// The units that can be picked from afar each round.
    pub picks: Option<i32>,
    pub by_round: [i32; 5],
    /// The name of what reaches the enemy.
    pub reached_by: Option<String>,
    /// The rules that let the army choose afresh each round.
    pub rechoosers: Vec<RuleSwitch>,
    /// The id and name of each choice; and if it can change, the id of each round's.
    pub options: Vec<(String, String)>,
    pub choices: Vec<String>,
    /// What would make the Calculator agree.
    pub edit: Edit,
    pub is_applied: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrivals {
    pub summary: String,
    pub by_round: [i32; 5],
}

impl Table<'_> {
    pub fn aura(&self) -> Option<AuraRange> {
        let (game, who, status) = (self.matchup.game, self.who(), self.rule()?);
        let aura = status.does.iter().find_map(|clause| clause.aura.as_ref())?;
        let (round, gap) =
            (self.settings.round.unwrap_or(1), self.settings.nearest.unwrap_or_else(|| usual_gap(game)));
        let boosts = self.switches(who, |rule, clause| {
            Some((clause.unit?.aura, rule.is_support())).filter(|&(inches, _)| inches != 0)
        });
        let range = |round: i32, whole_army: bool| {
            let on = boosts
                .iter()
                .filter(|(switch, (_, is_for_army))| switch.is_on && (*is_for_army || !whole_army));
            let printed = aura.by_round.iter().take(round as usize).next_back().unwrap_or(&0);
            (printed + on.map(|(_, (inches, _))| inches).sum::<i32>()).min(aura.most.unwrap_or(i32::MAX))
        };
        let spreads = self.switches(who, |rule, clause| Some((rule, clause.spreads?)));
        let on = || spreads.iter().filter(|(switch, _)| switch.is_on).map(|&(_, found)| found);
        let objective =
            on().any(|(_, how)| how == Spreads::FromObjective).then(|| self.settings.objective.unwrap_or(3));
        let afar = on().find(|&(_, how)| match how {
            Spreads::OnObjective => true,
            // An objective has only the boosts that are the whole army's.
            Spreads::FromObjective => objective.is_some_and(|inches| inches <= range(round, true)),
            Spreads::Picked { beyond, .. } => gap > beyond,
        });
        let reached_by = if gap <= range(round, false) {
            Some(aura.name.clone())
        } else {
            afar.map(|(rule, _)| rule.name.clone())
        };
        let rechoosers = self.switches(who, |_, clause| clause.unit.filter(|traits| traits.rechoose));
        let options: Vec<&Rule> = self
            .offered(who)
            .filter(|rule| rule.kind == Kind::Choice && rule.group == status.group)
            .collect();
        let choices = if rechoosers.iter().any(|(switch, _)| switch.is_on) {
            self.choices_by_round(&options)
        } else {
            Vec::new()
        };
        let chosen = choices.get(round as usize - 1).map(|rule| (Toggle::of(who, rule), true));
        let toggles: Vec<_> =
            [(Toggle::of(who, status), reached_by.is_some())].into_iter().chain(chosen).collect();
        Some(AuraRange {
            name: aura.name.clone(),
            status: status.name.clone(),
            round,
            gap,
            objective,
            picks: on().find_map(|(_, how)| {
                if let Spreads::Picked { units, .. } = how {
                    Some(self.settings.size.of(units))
                } else {
                    None
                }
            }),
            by_round: [1, 2, 3, 4, 5].map(|round| range(round, false)),
            reached_by,
            options: options.iter().map(|rule| (rule.id.clone(), rule.name.clone())).collect(),
            choices: choices.iter().map(|rule| rule.id.clone()).collect(),
            is_applied: toggles.iter().all(|(toggle, on)| toggle.is_on(game) == *on),
            edit: Edit::Several(toggles.into_iter().map(|(toggle, on)| Edit::Switch(toggle, on)).collect()),
            boosts: boosts.iter().map(|(switch, _)| switch.clone()).collect(),
            spreads: spreads.iter().map(|(switch, _)| switch.clone()).collect(),
            rechoosers: rechoosers.into_iter().map(|(switch, _)| switch).collect(),
        })
    }

    /// A round keeps the choice of the one before, until the player says otherwise.
    fn choices_by_round<'r>(&self, options: &[&'r Rule]) -> Vec<&'r Rule> {
        let find = |ids: &[String]| options.iter().copied().find(|rule| ids.contains(&rule.id));
        let Some(mut last) = find(&self.matchup.game.army(self.who()).choices).or(options.first().copied())
        else {
            return Vec::new();
        };
        let rounds = self.settings.by_round.iter().map(|wanted| {
            last = find(wanted.as_slice()).unwrap_or(last);
            last
        });
        rounds.collect()
    }

    pub fn arrivals(&self) -> Option<Arrivals> {
        let rule = self.rule()?;
        let free = rule.does.iter().find_map(|clause| clause.reinforcements)?;
        let rounds = free.first_round..=self.settings.size.of(free.last_round);
        Some(Arrivals {
            summary: self.matchup.book.summary(rule),
            by_round: [1, 2, 3, 4, 5].map(|round| if rounds.contains(&round) { free.models } else { 0 }),
        })
    }
}
