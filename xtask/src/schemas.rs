//! JSON Schemas of the API, from the Rust types.

use std::{fs, path::Path};

use anyhow::Result;
use plaguetally_rules::{Report, Scenario};
use schemars::{JsonSchema, generate::SchemaSettings};

pub fn write(folder: &Path) -> Result<()> {
    one::<Scenario>(folder, "scenario", SchemaSettings::draft07().for_deserialize())?;
    one::<Report>(folder, "result", SchemaSettings::draft07().for_serialize())
}

fn one<T: JsonSchema>(folder: &Path, name: &str, settings: SchemaSettings) -> Result<()> {
    // Rust's number widths mean nothing to other languages' validators.
    let plain_numbers =
        schemars::transform::RecursiveTransform(|schema: &mut schemars::Schema| _ = schema.remove("format"));
    let schema = settings.with_transform(plain_numbers).into_generator().into_root_schema_for::<T>();
    Ok(fs::write(folder.join(format!("{name}.schema.json")), serde_json::to_string_pretty(&schema)? + "\n")?)
}
