//! A program written against the first release still compiles, and gives the same answer.
#![cfg(test)]

#[allow(unused_imports, reason = "that each name is there is the test")]
use plaguetally_rules::{
    Amount, AmountReroll, Attack, AttackerLosses, Averages, Choices, Defence, Edition, EndState, Explanation,
    Flag, HeldFor, Hold, LineLosses, Model, MortalWounds, Only, Phase, Problem, Range, Report, Reroll,
    Rulings, SaveReroll, Scenario, Several, SingleReroll, Step, StepKind, StepRule, Unit, Weapon, calculate,
};

#[test]
fn a_scenario_can_be_read_changed_and_calculated() -> Result<(), Box<dyn std::error::Error>> {
    let unit = r#"{"models": [{"count": 1, "toughness": 5, "save": 7, "wounds": 1,
        "weapons": [{"range": "melee", "attacks": 1, "skill": 4.0, "strength": 4, "ap": 0, "damage": 1}]}]}"#;
    let mut scenario = Scenario::from_json(&format!(
        r#"{{"edition": 11, "phase": "fight", "attackers": [{unit}], "defender": {unit}}}"#
    ))?;
    scenario.edition = Edition::Tenth;
    scenario.attackers[0].attack = Several(vec![Attack { hit: 1, ..Attack::default() }]);
    scenario.defender = Unit { rules: vec!["afflicted".into()], ..scenario.defender };
    let Report { models_slain, .. } = calculate(&scenario)?;
    assert!((models_slain[1] - 4.0 / 6.0 / 2.0).abs() < 1e-12);
    assert_eq!(Scenario::from_json("{}").unwrap_err().code, "missing-field");
    Ok(())
}
