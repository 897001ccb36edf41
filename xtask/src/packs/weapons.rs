//! A weapon's profiles, with its keywords as they are printed.

use anyhow::{Context, Result, ensure};
use plaguetally_format::{Amount, Weapon, ability::check_ability};
use serde_json::{Value, json};

use super::source::{items, text};

/// Abilities of single weapons. They are kept by name, and the calculator warns that they are not modelled.
const NOT_MODELLED: [&str; 9] = [
    "bubblechukka",
    "dead-choppy",
    "harpooned",
    "linked-fire",
    "overcharge",
    "plasma-warhead",
    "psychic-assassin",
    "reverberating-summons",
    "snagged",
];

pub fn profiles(weapon: &Value) -> Result<Vec<Weapon>> {
    let (name, several) = (text(&weapon["name"]), items(&weapon["profiles"]).count() > 1);
    let profile = |profile: &Value| {
        let mut abilities = Vec::new();
        for keyword in items(&profile["keywords"]) {
            let ability = ability(keyword, &profile["target_restrictions"])?;
            abilities.extend((!abilities.contains(&ability)).then_some(ability));
        }
        let stats = &profile["stats"];
        let mut strength = stats["S"].clone();
        if let Some(dice) = stats["S"].as_str() {
            // The format has no rolled Strength. The lowest stands in, and this ability brings a warning.
            strength = Amount::parse(dice).map_err(anyhow::Error::msg)?.0.least().into();
            abilities.push(format!("Rolled Strength {dice} (enter your roll)"));
        }
        let skill = [&stats["BS"], &stats["WS"]].into_iter().find(|skill| !skill.is_null());
        let mode = text(&profile["name"]).to_lowercase();
        let mode = mode.trim_start_matches(&name.to_lowercase()).trim_start_matches([' ', '-', '–']);
        Ok(serde_json::from_value(json!({
            "name": if several && !mode.is_empty() { format!("{name} – {mode}") } else { name.to_owned() },
            "profile_of": several.then_some(name),
            "range": profile["range"],
            "attacks": stats["A"],
            "skill": skill.filter(|_| !abilities.iter().any(|ability| ability == "Torrent")),
            "strength": strength,
            "ap": stats["AP"],
            "damage": stats["D"],
            "abilities": abilities,
        }))?)
    };
    items(&weapon["profiles"]).map(profile).collect::<Result<_>>().with_context(|| format!("weapon {name}"))
}

fn ability(keyword: &Value, restrictions: &Value) -> Result<String> {
    let (id, parameters) = (text(&keyword["keyword_id"]), &keyword["parameters"]);
    let list =
        |keywords: &Value| items(keywords).map(|keyword| title(text(keyword))).collect::<Vec<_>>().join("/");
    let target = title(text(&parameters["target_keyword"]));
    let mut printed = match (id, &parameters["value"]) {
        // Its target filter only repeats its keyword.
        ("anti", _) => return checked(id, format!("Anti-{target} {}+", parameters["threshold"])),
        ("hunter", _) if restrictions.is_null() => format!("Hunter: {target}"),
        ("hunter", _) => format!("Hunter: {}", list(&restrictions["required_keywords_any"])),
        ("twin-linked", _) => "Twin-linked".to_owned(),
        ("close-quarters", _) => "Close-Quarters".to_owned(),
        (_, Value::Null) => title(&id.replace('-', " ")),
        (_, value) => format!("{} {}", title(&id.replace('-', " ")), value.to_string().trim_matches('"')),
    };
    for (key, not) in [("required_target_keywords_any", ""), ("excluded_target_keywords", "non-")] {
        if !parameters[key].is_null() {
            printed += &format!(": {not}{}", list(&parameters[key]));
        }
    }
    checked(id, printed)
}

fn checked(id: &str, printed: String) -> Result<String> {
    ensure!(check_ability(&printed) || NOT_MODELLED.contains(&id), "unknown weapon keyword {id} ({printed})");
    Ok(printed)
}

pub fn title(words: &str) -> String {
    let starts = std::iter::once(true).chain(words.chars().map(|letter| !letter.is_alphabetic()));
    words
        .chars()
        .zip(starts)
        .map(
            |(letter, starts)| if starts { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() },
        )
        .collect()
}

#[test]
fn an_unknown_keyword_stops_the_build() {
    let weapon = |id: &str| {
        let stats = json!({"A": 1, "BS": 3, "S": 4, "AP": 0, "D": "D3"});
        profiles(
            &json!({"name": "Gun", "profiles": [{"range": 12, "stats": stats, "keywords": [{"keyword_id": id}]}]}),
        )
    };
    assert_eq!(weapon("lethal-hits").unwrap()[0].abilities, ["Lethal Hits"]);
    assert!(format!("{:#}", weapon("wobbly").unwrap_err()).contains("unknown weapon keyword wobbly"));
}
