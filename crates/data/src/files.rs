//! Reads the rule files into books, one for each folder. The build script and the tests share it.

use plaguetally_format::{
    Edition, Path, Problem, Rule, read_value,
    rule::{Book, Detachment, Faction},
};
use serde::Deserialize;
use serde_json::Value;

/// The folder that has no faction.
const CORE: &str = "core";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    faction: Option<Faction>,
    detachment: Option<Detachment>,
    /// Read one by one, so that a mistake can name its rule.
    #[serde(default)]
    rule: Vec<Value>,
}

/// Each text comes with its folder and its file's name, sorted.
pub fn read(texts: &[(String, String, String)]) -> Result<Vec<Book>, String> {
    let (mut books, mut found) = (Vec::new(), Vec::<(String, Rule)>::new());
    for files in texts.chunk_by(|a, b| a.0 == b.0) {
        let (folder, mut book) = (&files[0].0, Book::default());
        for (_, name, text) in files {
            let (place, known) = (format!("data/rules/{folder}/{name}"), book.rules.len());
            add(&mut book, folder, text).map_err(|mistake| format!("{place}: {mistake}"))?;
            found.extend(book.rules[known..].iter().map(|rule| (place.clone(), rule.clone())));
        }
        if book.faction.as_ref().map_or(CORE, |faction| &faction.id) != folder {
            return Err(format!(
                "data/rules/{folder}: one file needs a [faction] whose id is the folder's name"
            ));
        }
        books.push(book);
    }
    for (at, (place, rule)) in found.iter().enumerate() {
        check_ids(rule, at, &found).map_err(|problem| format!("{place}: rule \"{}\": {problem}", rule.id))?;
    }
    Ok(books)
}

fn add(book: &mut Book, folder: &str, text: &str) -> Result<(), String> {
    let table: Value = toml::from_str(text).map_err(|error| error.to_string())?;
    let file: File = read_value(table, "file").map_err(|problem| problem.to_string())?;
    for (index, written) in file.rule.into_iter().enumerate() {
        let name = written["id"].as_str().map_or(format!("number {}", index + 1), |id| format!("\"{id}\""));
        let rule = read_value(written, "rule").and_then(|rule: Rule| rule.check(&Path::Root).map(|()| rule));
        let mut rule = rule.map_err(|problem| format!("rule {name}: {problem}"))?;
        rule.faction = (folder != CORE).then(|| folder.to_owned());
        if let Some(detachment) = &file.detachment {
            rule.detachment = Some(detachment.id.clone());
            rule.edition = rule.edition.or(detachment.edition);
        }
        book.rules.push(rule);
    }
    book.faction = file.faction.or(book.faction.take());
    book.detachments.extend(file.detachment);
    Ok(())
}

/// An id means one rule in each edition, and every id that a rule names is there.
fn check_ids(rule: &Rule, at: usize, all: &[(String, Rule)]) -> Result<(), Problem> {
    for edition in [Edition::Tenth, Edition::Eleventh].into_iter().filter(|&edition| rule.is_in(edition)) {
        let is_twin = |(_, other): &&(String, Rule)| other.id == rule.id && other.is_in(edition);
        if let Some((place, _)) = all[..at].iter().find(is_twin) {
            return Err(Problem::new("conflict", "id", format!("{place} has it too, in {edition} edition")));
        }
        let is_near = |other: &&Rule| {
            other.is_in(edition) && (other.faction.is_none() || other.faction == rule.faction)
        };
        for (index, clause) in rule.does.iter().enumerate() {
            for (field, id) in clause.references() {
                let rules = all
                    .iter()
                    .map(|(_, other)| other)
                    .filter(is_near)
                    .filter(|other| other.unfit_for(rule, field).is_none());
                let known: Vec<&str> = rules.map(|other| other.id.as_str()).collect();
                if !known.contains(&id) {
                    let path = Path::Root.item("does", index);
                    return Err(Problem::unknown("unknown-rule", path.field(field), "rule", id, &known));
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    const HEAD: &str = "[faction]\nid = 'ogres'\nname = 'Ogres'\n[[rule]]\nid = 'roar'\nname = 'Roar'\n";

    fn mistake(rest: &str) -> String {
        super::read(&[("ogres".into(), "army.toml".into(), format!("{HEAD}{rest}"))]).unwrap_err()
    }

    #[test]
    fn a_mistake_names_its_file_rule_and_field() {
        for (rest, wanted) in [
            (
                "[[rule.does]]\nattack = { hitt = 1 }",
                "does[0].attack.hitt: unknown field \"hitt\"; did you mean \"hit\"?",
            ),
            (
                "[[rule.does]]\nattack = { critical_hit = 9 }",
                "does[0].attack.critical_hit: must be from 2 to 6",
            ),
            (
                "[[rule.does]]\nattack = { abilities = ['Lethal Hit'] }",
                "does[0].attack.abilities[0]: unknown ability",
            ),
            ("[[rule.does]]\ninflict = 'scared'", "does[0].inflict: unknown rule \"scared\""),
            (
                "[[rule.does]]\nattack = { hit = 1 }\nif = { enemy_status = 'scared' }",
                "does[0].if: unknown rule",
            ),
            (
                "[[rule.does]]\ndefence = { toughness = 1 }\nif = 'blast'",
                "does[0].if: \"blast\" cannot be tested",
            ),
            ("[[rule.does]]\nif = 'melee'", "does[0]: needs an effect"),
            ("kind = 'stratagem'", "cp: a stratagem has this"),
            ("[[rule]]\nid = 'roar'\nname = 'Again'", "id: data/rules/ogres/army.toml has it too"),
        ] {
            let (got, wanted) =
                (mistake(rest), format!("data/rules/ogres/army.toml: rule \"roar\": {wanted}"));
            assert!(got.starts_with(&wanted), "{got}");
        }
        assert!(mistake("cp = = 1").contains("army.toml: TOML parse error at line 7"));
    }

    #[test]
    fn the_compiled_books_read_back() {
        assert!(crate::built_in().iter().any(|book| book.faction.is_none() && !book.rules.is_empty()));
    }
}
