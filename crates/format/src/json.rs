//! Reads and writes the versioned JSON formats, and words serde's errors as problems.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Problem, shorten, strict::Strict};

/// Reads the format called `what`.
pub fn read_json<T: DeserializeOwned>(json: &str, what: &str, megabytes: usize) -> Result<T, Problem> {
    read_value(parse(json, what, megabytes)?, what)
}

/// A null field is an omitted one, and 4.0 is a whole number.
pub fn read_value<T: DeserializeOwned>(mut value: Value, what: &str) -> Result<T, Problem> {
    tidy(&mut value);
    let version = value["version"].as_i64();
    serde_path_to_error::deserialize(Strict(value)).map_err(|error| explain(&error, version, what))
}

pub fn write_json(value: &impl Serialize) -> String {
    // Only a map whose keys are not text could fail, and the formats have none.
    serde_json::to_string(value).unwrap_or_default()
}

pub fn check_version(version: i32, what: &str) -> Result<(), Problem> {
    let message = || format!("this {what} is version {version}, and this release reads version 1");
    if version == 1 { Ok(()) } else { Err(Problem::new("unsupported-version", "version", message())) }
}

fn parse(json: &str, what: &str, megabytes: usize) -> Result<Value, Problem> {
    if json.len() > megabytes * 1_000_000 {
        return Err(Problem::new("limit", "", format!("the {what} is over the limit of {megabytes} MB")));
    }
    serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|error| Problem::new("invalid-json", "", format!("the {what} is not valid JSON: {error}")))
}

fn tidy(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|_, field| {
            tidy(field);
            !field.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&number| f64::from(number as i32) == number);
            whole.into_iter().for_each(|whole| *number = (whole as i32).into());
        }
        _ => {}
    }
}

fn explain(
    error: &serde_path_to_error::Error<serde_json::Error>,
    version: Option<i64>,
    what: &str,
) -> Problem {
    // A newer version's unknown fields are not misspellings.
    if let Some(Err(newer)) =
        version.map(|version| check_version(version.try_into().unwrap_or(i32::MAX), what))
    {
        return newer;
    }
    let (path, message) = (shorten(error.path().to_string().trim_matches('.')), error.inner().to_string());
    // Serde quotes the name at fault, and then the known ones, in backticks.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let (name, known) = (quoted.next().unwrap_or_default(), quoted.collect::<Vec<_>>());
    if message.starts_with("unknown field") {
        Problem::unknown("unknown-field", path, "field", name, &known)
    } else if message.starts_with("unknown variant") {
        Problem::unknown("unknown-value", path, "value", name, &known)
    } else if message.starts_with("missing field") {
        Problem::new(
            "missing-field",
            format!("{path}.{name}").trim_start_matches('.'),
            "this field is required",
        )
    } else {
        Problem::new("invalid-value", path, mismatch(&message))
    }
}

/// Rust's names for types mean nothing to the reader.
fn mismatch(message: &str) -> String {
    let parts =
        message.strip_prefix("invalid ").and_then(|rest| rest.split_once(": ")?.1.rsplit_once(", expected "));
    let Some((found, wanted)) = parts else { return message.to_owned() };
    let wanted = match wanted {
        "i32" if found.starts_with("integer") => "a far smaller number",
        "i32" => "a whole number",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text",
        _ => wanted,
    };
    let found = match found {
        "map" => "an object",
        "sequence" => "a list",
        _ => found.split('`').nth(1).unwrap_or(found),
    };
    format!("expected {wanted}, not {}", shorten(found))
}
