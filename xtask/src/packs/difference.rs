//! Shows how a pack has changed, value by value.

use anyhow::Result;
use plaguetally_units::pack::Pack;
use serde_json::Value;

/// Returns the number of differences.
pub fn print(old: Option<&Pack>, new: &Pack) -> Result<usize> {
    let place = format!("{} {}", new.edition, new.faction);
    let mut lines = Vec::new();
    match old {
        Some(old) => compare(
            &place,
            &serde_json::to_value(&old.sheets)?,
            &serde_json::to_value(&new.sheets)?,
            &mut lines,
        ),
        None => lines.push(format!("{place}: new, with {} units", new.sheets.len())),
    }
    lines.iter().for_each(|line| println!("{line}"));
    Ok(lines.len())
}

fn compare(place: &str, old: &Value, new: &Value, lines: &mut Vec<String>) {
    match (parts(old), parts(new)) {
        _ if old == new => {}
        (Some(old), Some(new)) => {
            let added = new.iter().filter(|(name, _)| !old.iter().any(|(other, _)| other == name));
            for (name, _) in old.iter().chain(added) {
                compare(&format!("{place} / {name}"), part(&old, name), part(&new, name), lines);
            }
        }
        (None, Some(_)) if old.is_null() => lines.push(format!("{place}: added")),
        (Some(_), None) if new.is_null() => lines.push(format!("{place}: removed")),
        _ => lines.push(format!("{place}: {old} -> {new}")),
    }
}

/// An object's fields, or a list's named entries.
fn parts(value: &Value) -> Option<Vec<(&str, &Value)>> {
    match value {
        Value::Object(fields) => Some(fields.iter().map(|(name, value)| (name.as_str(), value)).collect()),
        Value::Array(list) => list
            .iter()
            .map(|entry| Some((entry["name"].as_str().or(entry["model"]["name"].as_str())?, entry)))
            .collect(),
        _ => None,
    }
}

fn part<'v>(parts: &[(&str, &'v Value)], name: &str) -> &'v Value {
    parts.iter().find(|(own, _)| *own == name).map_or(&Value::Null, |(_, value)| value)
}
