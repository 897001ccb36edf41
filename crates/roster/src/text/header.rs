//! The lines that describe the army, or divide it into sections.

use plaguetally_format::Edition;
use plaguetally_rulebook::Rulebook;
use plaguetally_units::search::fold;

use super::line::{Label, Line};
use crate::catalogue::{Catalogue, Clues};

pub fn clues(lines: &[Line]) -> Clues {
    let says = |pattern: &regex_lite::Regex| lines.iter().any(|line| pattern.is_match(&fold(&line.text)));
    let edition = match () {
        () if says(pattern!(
            r"\b(detachment points?|points? de detachement|force dispositions?|attached as|attachee en tant|attached unit \d|unite attachee|app version v2)\b"
        )) =>
        {
            Some(Edition::Eleventh)
        }
        () if says(pattern!(r"\b(app version v1|10th ed|edition 10|^10th$)")) => Some(Edition::Tenth),
        () if says(pattern!(r"\b(11th ed|edition 11|^11th$)")) => Some(Edition::Eleventh),
        // A detachment that only one edition has.
        () => Rulebook::built_in().detachments().find_map(|(_, own)| {
            own.edition.filter(|_| lines.iter().any(|line| fold(&line.text).contains(&fold(&own.name))))
        }),
    };
    let plain = lines.iter().filter(|line| !line.is_bulleted || line.label == Some(Label::Faction));
    let phrases = plain.flat_map(|line| pattern!(r" - |[(),:\[\]]").split(&line.text)).take(400);
    let has_costs = lines.iter().filter(|line| line.has_cost()).count() > 1;
    let units = lines.iter().filter(|line| line.label.is_none() && (line.has_cost() || !has_costs));
    Clues {
        edition,
        factions: phrases.map(str::to_owned).collect(),
        units: units.map(|line| line.head.clone()).collect(),
    }
}

pub fn is_section(line: &Line) -> bool {
    let section = pattern!(
        r"^(epic heroe?|character|battleline|infantry|swarm|mounted|beast|monster|vehicle|aircraft|drone|fortification|dedicated transport|transport|other|other datasheet|other unit|allied unit|allie|attached unit|unit|leader|hq|troop|configuration|personnage|ligne|transports? assigne|autres? fiches? technique|unites? alliee|unites? attachee|charaktermodelle|linientruppen|personaje|linea de batalla|otras hojas de dato|unidades aliada|unita alleate|verbundete einheiten)s?$"
    );
    line.count.is_none() && line.tail.is_empty() && section.is_match(&fold(&line.head))
}

pub fn is_attached_heading(line: &Line) -> bool {
    pattern!(r"^(attached unit|unite attachee) \d+\b").is_match(&fold(&line.text))
}

pub fn is_battle_size(line: &Line) -> bool {
    pattern!(r"\b(strike force|incursion|onslaught|combat patrol|force de frappe|offensive|point limit)\b")
        .is_match(&fold(&line.text))
}

/// The detachments that the words name, if they hold nothing but facts about the army.
pub fn facts(text: &str, catalogue: &Catalogue<'_>) -> Option<Vec<String>> {
    let mut rest = format!(" {} ", fold(text));
    if pattern!(r"^ (created|exported|generated|made|exporte|cree) (with|by|avec) |^ show hide options | (is|are) visible $").is_match(&rest) {
        return Some(Vec::new());
    }
    let mut strike = |name: &str| {
        let phrase = format!(" {} ", fold(name));
        let at = rest.find(&phrase)?;
        rest.replace_range(at..at + phrase.len(), " ");
        Some(())
    };
    let mut known: Vec<&String> = catalogue.faction().detachments.iter().collect();
    known.sort_by_key(|name| usize::MAX - name.len());
    let mut detachments: Vec<String> =
        known.into_iter().filter(|name| strike(name).is_some()).cloned().collect();
    detachments.sort_by_key(|name| fold(text).find(&fold(name)));
    catalogue
        .faction()
        .names
        .iter()
        .chain(&catalogue.glossary.dispositions)
        .for_each(|name| _ = strike(name));
    let filler = pattern!(
        r"\b(\d+|\d+pts|1[01]th|ed|edition|pts|points?|limit|dp|and|et|und|y|de|chaos|xenos|imperium|army|roster|list|total|detach[e]?ments?|battle size|strike force|incursion|onslaught|combat patrol|force de frappe|offensive|atouts prioritaires|warhammer|40k)\b"
    );
    filler.replace_all(&rest, "").trim().is_empty().then_some(detachments)
}
