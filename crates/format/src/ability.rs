//! Reads weapon abilities as they are printed.

use plaguetally_engine::{Dice, Effect, Reroll};

/// What a printed ability does.
#[derive(Debug, Default, PartialEq)]
pub struct Ability {
    /// `None` for an ability that changes no dice.
    pub effect: Option<Effect>,
    /// Each must hold of the target.
    pub targets: Vec<Targets>,
    /// Conversion works only beyond 12".
    pub long_range: bool,
}

/// A target that has one of the keywords, or none of them.
#[derive(Debug, PartialEq)]
pub struct Targets {
    pub keywords: Vec<String>,
    pub has: bool,
}

/// One of each, for menus and hints.
pub const ABILITIES: [&str; 22] = [
    "Lethal Hits",
    "Sustained Hits 1",
    "Devastating Wounds",
    "Twin-linked",
    "Anti-Infantry 4+",
    "Anti-Vehicle 4+",
    "Anti-Monster 4+",
    "Blast",
    "Cleave 1",
    "Rapid Fire 1",
    "Melta 2",
    "Torrent",
    "Heavy",
    "Lance",
    "Precision",
    "Ignores Cover",
    "Indirect Fire",
    "Extra Attacks",
    "Hazardous",
    "Psychic",
    "Assault",
    "Pistol",
];

/// The largest X in an ability.
const MOST: usize = 12;

/// For the editor: whether the calculator understands this ability.
pub fn check_ability(text: &str) -> bool {
    read(text).is_some()
}

pub fn read(printed: &str) -> Option<Ability> {
    let text = normalise(printed);
    let (name, qualifier) =
        text.split_once(':').map_or((&*text, None), |(name, rest)| (name.trim(), Some(rest)));
    let mut ability = Ability::default();
    if let Some(rest) = name.strip_prefix("hunter") {
        let prey = targets(qualifier.unwrap_or(rest))?;
        return Some(Ability {
            effect: Some(Effect::HoldFire),
            targets: vec![Targets { has: !prey.has, ..prey }],
            ..ability
        });
    }
    if let Some(qualifier) = qualifier {
        ability.targets.push(targets(qualifier)?);
    }
    if let Some(rest) = name.strip_prefix("anti ") {
        let (keywords, roll) = rest.trim_end_matches(['+', ' ']).rsplit_once(' ')?;
        ability.targets.push(targets(keywords)?);
        ability.effect = Some(Effect::Anti(roll.parse().ok().filter(|roll| (2..=6).contains(roll))?));
        return Some(ability);
    }
    ability.long_range = name == "conversion";
    if name != "one shot" {
        ability.effect = Some(plain(name).or_else(|| with_value(name))?);
    }
    Some(ability)
}

fn plain(name: &str) -> Option<Effect> {
    Some(match name {
        "assault" => Effect::Assault,
        "blast" => Effect::Blast(1),
        "cleave" => Effect::Cleave(1),
        "conversion" => Effect::CriticalIfHit(4),
        "devastating wounds" => Effect::DevastatingWounds,
        "extra attacks" => Effect::ExtraAttacks,
        "hazardous" => Effect::Hazardous,
        "heavy" => Effect::Heavy,
        "ignores cover" => Effect::IgnoresCover,
        "indirect fire" => Effect::IndirectFire,
        "lance" => Effect::Lance,
        "lethal hits" => Effect::LethalHits,
        "pistol" | "close quarters" => Effect::Pistol,
        "precision" => Effect::Precision,
        "psychic" => Effect::Psychic,
        "torrent" => Effect::Torrent,
        "twin linked" => Effect::RerollWound(Reroll::Failed),
        _ => return None,
    })
}

fn with_value(name: &str) -> Option<Effect> {
    let dice = |prefix: &str| {
        name.strip_prefix(prefix)?.parse::<Dice>().ok().filter(|dice| (1..=MOST).contains(&dice.most()))
    };
    let number = |prefix: &str| dice(prefix).filter(|dice| !dice.is_random()).map(|dice| dice.most() as u8);
    (dice("sustained hits").map(Effect::SustainedHits))
        .or_else(|| {
            name.strip_prefix("rapid fire")?
                .parse()
                .ok()
                .filter(|dice: &Dice| dice.most() <= 100)
                .map(Effect::RapidFire)
        })
        .or_else(|| number("melta").map(Effect::Melta))
        .or_else(|| number("blast").map(Effect::Blast))
        .or_else(|| number("cleave").map(Effect::Cleave))
}

fn targets(text: &str) -> Option<Targets> {
    let text = text.trim();
    let (has, list) = text.strip_prefix("non ").map_or((true, text), |list| (false, list));
    let keywords: Vec<String> = list.split(['/', ',']).map(|keyword| keyword.trim().to_owned()).collect();
    keywords.iter().all(|keyword| !keyword.is_empty()).then_some(Targets { keywords, has })
}

/// Lower case without brackets, with one space for any run of spaces and hyphens.
pub fn normalise(printed: &str) -> String {
    let mut text = String::with_capacity(printed.len());
    for word in printed.split(|c: char| c.is_whitespace() || matches!(c, '-' | '‐' | '‑' | '–' | '[' | ']'))
    {
        if !word.is_empty() && !text.is_empty() {
            text.push(' ');
        }
        text.extend(word.chars().flat_map(char::to_lowercase));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effect(text: &str) -> Option<Effect> {
        read(text).unwrap().effect
    }

    #[test]
    fn spelling_varies() {
        assert_eq!(effect("[TWIN‑LINKED]"), effect("twin linked"));
        assert_eq!(effect("Close-Quarters"), Some(Effect::Pistol));
        assert_eq!(effect("Rapid Fire D6 + 3"), Some(Effect::RapidFire(Dice::D6.plus(3))));
        assert_eq!(effect("Blast 2"), Some(Effect::Blast(2)));
        assert_eq!(effect("One Shot"), None);
    }

    #[test]
    fn target_keywords() {
        let targets = |text| {
            read(text).unwrap().targets.into_iter().map(|t| (t.has, t.keywords.join("|"))).collect::<Vec<_>>()
        };
        assert_eq!(targets("Anti-Epic Hero 2+"), [(true, "epic hero".into())]);
        assert_eq!(targets("Anti-non-Monster/Vehicle 3+"), [(false, "monster|vehicle".into())]);
        assert_eq!(targets("Lethal Hits: non-MONSTER/VEHICLE"), [(false, "monster|vehicle".into())]);
        assert_eq!(targets("Hunter: Vehicle"), [(false, "vehicle".into())]);
    }

    #[test]
    fn anything_else_is_unknown() {
        for text in [
            "",
            "Anti-Vehicle",
            "Anti-Vehicle 1+",
            "Sustained Hits",
            "Melta D3",
            "Lethal Hits:",
            "Bubblechukka",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
