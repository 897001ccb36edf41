//! Reads versioned JSON, and words serde's errors for people.

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use crate::{Problem, problem::shorten};

/// Reads version 1 of the format called `what`.
pub fn read_json<T: DeserializeOwned>(json: &str, what: &str, megabytes: usize) -> Result<T, Problem> {
    if json.len() > megabytes * 1_000_000 {
        return Err(Problem::new("limit", "", format!("the {what} is over the limit of {megabytes} MB")));
    }
    let mut reader = serde_json::Deserializer::from_str(json);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(json, what, &error.path().to_string(), error.inner()))?;
    reader.end().map_err(|error| explain(json, what, "", &error))?;
    Ok(value)
}

pub fn check_version(version: i32, what: &str) -> Result<(), Problem> {
    let message = format!("this {what} is version {version}, and this release reads version 1");
    if version == 1 { Ok(()) } else { Err(Problem::new("unsupported-version", "version", message)) }
}

fn explain(json: &str, what: &str, path: &str, error: &serde_json::Error) -> Problem {
    #[derive(Deserialize)]
    struct Versioned {
        version: i32,
    }
    // A newer version's unknown fields are not misspellings.
    if let Ok(Err(problem)) =
        serde_json::from_str(json).map(|file: Versioned| check_version(file.version, what))
    {
        return problem;
    }
    let path = shorten(path.trim_start_matches('.'));
    let text = error.to_string();
    if !error.is_data() {
        // Serde reports a value that is not text, where a word is wanted, as bad syntax.
        return match serde_json::from_str::<IgnoredAny>(json) {
            Ok(_) if text.starts_with("expected value") => {
                Problem::new("invalid-value", path, "expected one of this field's words, in quotes")
            }
            _ => Problem::new("invalid-json", path, format!("the {what} is not valid JSON: {text}")),
        };
    }
    let text = text.rsplit_once(" at line ").map_or(&*text, |(text, _)| text);
    for (start, code, what) in
        [("unknown field `", "unknown-field", "field"), ("unknown variant `", "unknown-value", "value")]
    {
        if let Some((name, known)) = text.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected"))
        {
            return Problem::unknown(
                code,
                path,
                what,
                name,
                &known.split('`').skip(1).step_by(2).collect::<Vec<_>>(),
            );
        }
    }
    if let Some(field) = text.strip_prefix("missing field `") {
        let path = format!("{path}.{}", field.trim_end_matches('`'));
        return Problem::new("missing-field", path.trim_start_matches('.'), "this field is required");
    }
    let Some((found, wanted)) = text.rsplit_once(", expected ") else {
        return Problem::new("invalid-value", path, text);
    };
    let wanted = match wanted {
        "i32" if found.starts_with("invalid value") => "a far smaller number",
        "i32" => "a whole number",
        "f64" => "a number",
        "a sequence" => "a list",
        _ if wanted.starts_with("struct ") => "an object",
        _ => wanted,
    };
    let found = match found.split_once(": ").map_or(found, |(_, found)| found) {
        "map" => "an object",
        "sequence" => "a list",
        "string \"NaN\"" => "NaN",
        found => found.trim_start_matches("floating point ").trim_start_matches("integer ").trim_matches('`'),
    };
    Problem::new("invalid-value", path, format!("expected {wanted}, not {}", shorten(found)))
}
