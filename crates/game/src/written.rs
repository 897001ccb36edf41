//! A player's own rule, as its form holds it.

use plaguetally_format::{
    Amount, Attack, Defence, MortalWounds, Path, Problem, Rule, is_default,
    rule::{Applies, Clause, Condition, Kind, Timing},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub id: String,
    pub name: Option<String>,
    /// A rule with a cost is a stratagem.
    pub cp: Option<i32>,
    pub timing: Timing,
    pub attack: Attack,
    pub defence: Defence,
    pub mortal_wounds: Option<Amount>,
    /// The roll that they need.
    pub mortal_on: Option<i32>,
    pub tests: Vec<Test>,
    /// One test is enough.
    pub any: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub condition: Condition,
    pub is_negated: bool,
}

impl Written {
    pub fn new(id: &str) -> Self {
        Self { id: format!("own-{id}"), ..Self::default() }
    }

    /// `None` for a rule that says more than the form can.
    pub fn of(rule: &Rule) -> Option<Self> {
        let mortal = rule.does.iter().find_map(|clause| clause.mortal_wounds.as_ref());
        let (parts, any) = match &rule.does.first()?.condition {
            Some(Condition::Any(parts)) => (&parts[..], true),
            Some(condition) => (condition.parts(), false),
            None => (&[][..], false),
        };
        let test = |part: &Condition| match part {
            Condition::Not(inner) => Test { condition: (**inner).clone(), is_negated: true },
            _ => Test { condition: part.clone(), is_negated: false },
        };
        let written = Self {
            id: rule.id.clone(),
            name: Some(rule.name.clone()),
            cp: rule.cp,
            timing: rule.timing,
            attack: rule.does.iter().find_map(|clause| clause.attack.clone()).unwrap_or_default(),
            defence: rule.does.iter().find_map(|clause| clause.defence.clone()).unwrap_or_default(),
            mortal_wounds: mortal.map(|roll| roll.amount),
            mortal_on: mortal.map(|roll| roll.on).filter(|&on| on > 1),
            tests: parts.iter().map(test).collect(),
            any,
        };
        (written.rule().as_ref() == Ok(rule)).then_some(written)
    }

    pub fn rule(&self) -> Result<Rule, Problem> {
        let clause = || Clause { condition: self.condition(), ..Clause::default() };
        let mortal_wounds =
            self.mortal_wounds.map(|amount| MortalWounds::new(amount, self.mortal_on.unwrap_or(1)));
        let does = [
            (!is_default(&self.attack)).then(|| Clause { attack: Some(self.attack.clone()), ..clause() }),
            (!is_default(&self.defence)).then(|| Clause { defence: Some(self.defence.clone()), ..clause() }),
            mortal_wounds.is_some().then(|| Clause { mortal_wounds, ..clause() }),
        ];
        let rule = Rule {
            id: self.id.clone(),
            name: self.name.clone().unwrap_or("My rule".into()),
            kind: if self.cp.is_some() { Kind::Stratagem } else { Kind::Ability },
            applies: if self.cp.is_some() { Applies::Always } else { Applies::Switch },
            cp: self.cp,
            timing: self.timing,
            does: does.into_iter().flatten().collect(),
            ..Rule::default()
        };
        if rule.does.is_empty() {
            return Err(Problem::new("empty", "does", "give the rule an effect"));
        }
        rule.check(&Path::Root).map(|()| rule)
    }

    fn condition(&self) -> Option<Condition> {
        let part = |test: &Test| {
            if test.is_negated {
                Condition::Not(test.condition.clone().into())
            } else {
                test.condition.clone()
            }
        };
        let mut parts: Vec<Condition> = self.tests.iter().map(part).collect();
        match parts.len() {
            0 | 1 => parts.pop(),
            _ if self.any => Some(Condition::Any(parts)),
            _ => Some(Condition::All(parts)),
        }
    }
}
