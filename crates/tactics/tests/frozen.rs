//! Programs written against the first release get the same answers. `tests/frozen` was recorded from it.
#![cfg(test)]

#[path = "../../rulebook/tests/support/mod.rs"]
mod support;

use plaguetally_format::{Problem, read_value};
use plaguetally_rulebook::calculate;
use plaguetally_tactics::{advice::advise, fight::fight, focus::focus, odds::odds};
use serde_json::{Value, json};
use support::*;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn call(name: &str, input: &Value) -> Result<Value, Problem> {
    let (input, quiet) = (input.clone(), &mut |_| ());
    Ok(match name {
        "calculate" => json!(calculate(book(), &read_value(input, name)?)?),
        "fight" => json!(fight(book(), &read_value(input, name)?, quiet)?),
        "advise" => json!(advise(book(), &read_value(input, name)?, quiet)?),
        "focus" => json!(focus(book(), &read_value(input, name)?, quiet)?),
        _ => json!(odds(&read_value(input, name)?)?),
    })
}

/// The first place where `got` lacks what was recorded. Fields may be added, and of warnings only the codes are kept.
fn difference(got: &Value, want: &Value, path: &str) -> Option<String> {
    let unequal = |is_equal: bool| (!is_equal).then(|| format!("{path}: {got} is not {want}"));
    match (got, want) {
        (Value::Array(got), Value::Array(codes)) if path.ends_with("warnings") => {
            unequal(codes.iter().all(|code| got.iter().any(|warning| warning["code"] == *code)))
        }
        (Value::Array(got), Value::Array(want)) if path.ends_with("rules") => {
            unequal(got.len() == want.len() && want.iter().all(|rule| got.contains(rule)))
        }
        // Purchases that do equally well can stand in any order.
        (Value::Array(got), Value::Array(want)) if path.ends_with("purchases") && got.len() == want.len() => {
            let has = |want: &Value| got.iter().any(|got| difference(got, want, "").is_none());
            unequal(
                want.iter().all(has)
                    && got
                        .iter()
                        .zip(want)
                        .all(|(got, want)| difference(&got["score"], &want["score"], "").is_none()),
            )
        }
        (Value::Array(got), Value::Array(want)) if got.len() == want.len() => got
            .iter()
            .zip(want)
            .enumerate()
            .find_map(|(at, (got, want))| difference(got, want, &format!("{path}[{at}]"))),
        (_, Value::Object(want)) => {
            want.iter().find_map(|(name, want)| difference(&got[name], want, &format!("{path}.{name}")))
        }
        (Value::Number(got), Value::Number(want)) => {
            let [got, want] = [got, want].map(|number| number.as_f64().unwrap());
            unequal((got - want).abs() < 1e-10 * want.abs().max(10.0))
        }
        _ => unequal(got == want),
    }
}

#[test]
fn recorded_calls() {
    let mut faults = Vec::new();
    for (line, mut case) in lines(include_str!("../../../tests/frozen/calls.jsonl")).into_iter().enumerate() {
        let got = call(case["call"].as_str().unwrap(), &case["input"])
            .unwrap_or_else(|problem| json!({"error": problem}));
        // Corrected: in 11th edition, an Attached unit's Starting Strength never splits.
        if case["call"] == "fight" && case["input"]["edition"] == 11 {
            case["output"]["yours"]
                .as_object_mut()
                .unwrap()
                .retain(|name, _| name != "below_half" && name != "battle_shocked");
        }
        faults.extend(difference(&got, &case["output"], &format!("line {}", line + 1)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn averages(lists: &[&Value]) -> Value {
    lists.iter().map(|&list| mean(&serde_json::from_value::<Vec<f64>>(list.clone()).unwrap())).collect()
}

/// A row holds only the results that differ from those without its rule.
fn rule_ids(edition: i32) {
    let bases: Value = serde_json::from_str(include_str!("../../../tests/frozen/rule-bases.json")).unwrap();
    let rows = lines(include_str!("../../../tests/frozen/rule-ids.jsonl"));
    let rows: Vec<&Value> = rows.iter().filter(|row| row["edition"] == edition).collect();
    let (plain, mut faults) = (rows[0], Vec::new());
    assert!(plain["id"].is_null() && rows.len() > 170);
    for row in &rows[1..] {
        let id = row["id"].as_str().unwrap();
        for (key, result) in in_scenarios(edition, id, &bases["bases"]) {
            let base = key.rsplit_once(' ').unwrap().0;
            // Corrected: the Helm keeps its unit from being shot from beyond 18".
            let is_corrected = id == "helm-of-the-fly-king"
                && key.starts_with(['2', '3'])
                && key.contains("shooting defender");
            let want = row["results"].get(&key).unwrap_or(&plain["results"][base]);
            faults.extend(difference(
                &result,
                &if is_corrected { json!([0, 0, 0]) } else { want.clone() },
                &format!("{id}, {key}"),
            ));
        }
        for opener in ["you", "they"] {
            let mut input = with(bases["fight"].clone(), json!({"edition": edition}));
            (input["yours"]["rules"], input["plan"]["opener"]) = (json!([id]), json!(opener));
            let want = row["fights"].get(opener).unwrap_or(&plain["fights"][opener]);
            // A rule that changed no scenario and no fight was only ever a name.
            if row["fights"] != json!({})
                || book().in_any_edition(id).is_some_and(|rule| !rule.does.is_empty())
            {
                faults.extend(difference(
                    &in_fight(&input),
                    want,
                    &format!("{id}, a fight that {opener} open"),
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn in_scenarios(edition: i32, id: &str, bases: &Value) -> Vec<(String, Value)> {
    let mut results = Vec::new();
    for (number, base) in bases.as_array().unwrap().iter().enumerate() {
        for phase in ["fight", "shooting"] {
            for (place, pointer) in [
                ("attacker", "/attackers/0"),
                ("attacker-leader", "/attackers/0/models/2"),
                ("defender", "/defender"),
                ("defender-leader", "/defender/models/2"),
            ] {
                // The two renamed stratagems were only known on a unit.
                if place.ends_with("leader") && book().in_any_edition(id).is_none() {
                    continue;
                }
                let mut scenario = json!({"edition": edition, "phase": phase, "distance": base["distance"], "attackers": [base["attacker"]], "defender": base["defender"]});
                let rules = &mut scenario.pointer_mut(pointer).unwrap()["rules"];
                *rules = rules.as_array().into_iter().flatten().cloned().chain([json!(id)]).collect();
                let report = call("calculate", &scenario).unwrap();
                let result = averages(&[
                    &report["wounds_lost"],
                    &report["models_slain"],
                    &report["attackers"][0]["wounds_lost"],
                ]);
                results.push((format!("{number} {phase} {place}"), result));
            }
        }
    }
    results
}

fn in_fight(input: &Value) -> Value {
    let report = call("fight", input).unwrap();
    let mut result = averages(&[&report["yours"]["wounds_lost"], &report["theirs"]["wounds_lost"]]);
    let shocks = ["yours", "theirs"].map(|side| report[side]["battle_shocked"].clone());
    result.as_array_mut().unwrap().extend(shocks.into_iter().filter(|_| input["edition"] == 10));
    result
}

#[test]
fn every_rule_id_in_10th_edition() {
    rule_ids(10);
}

#[test]
fn every_rule_id_in_11th_edition() {
    rule_ids(11);
}
