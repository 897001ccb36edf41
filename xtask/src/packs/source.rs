//! The `wh40kdc` crate's data, read as plain JSON. Only numbers and names are taken; never its prose.

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Bundle(Value);

impl Bundle {
    /// Cargo downloads and verifies the crate. One lockfile cannot hold two 1.x versions, so each gets a
    /// manifest of its own.
    pub fn fetch(version: &str) -> Result<Self> {
        let folder =
            Path::new(&env::var("CARGO_TARGET_DIR").unwrap_or("target".into())).join("sources").join(version);
        fs::create_dir_all(&folder)?;
        let manifest = format!(
            "[package]\nname = \"source\"\nedition = \"2024\"\n[lib]\npath = \"none.rs\"\n[workspace]\n\
             [dependencies]\nwh40kdc = {{ version = \"={version}\", default-features = false }}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        let output = Command::new("cargo")
            .args(["metadata", "--format-version", "1"])
            .current_dir(&folder)
            .output()?;
        ensure!(
            output.status.success(),
            "wh40kdc {version} could not be fetched: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let metadata: Value = serde_json::from_slice(&output.stdout)?;
        let package = items(&metadata["packages"])
            .find(|package| package["name"] == "wh40kdc")
            .context("no wh40kdc")?;
        let bundle =
            Path::new(text(&package["manifest_path"])).with_file_name("src/data/bundle.generated.json");
        Ok(Self(serde_json::from_str(&fs::read_to_string(bundle)?)?))
    }

    pub fn all(&self, collection: &str) -> impl Iterator<Item = &Value> + Clone {
        items(&self.0[collection])
    }

    /// Ids recur across factions with different numbers, so a record is only ever found by both.
    pub fn of<'b>(&'b self, faction: &str, collection: &str) -> Vec<&'b Value> {
        self.all(collection).filter(|record| record["faction_id"] == faction).collect()
    }
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    list.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn number(value: &Value) -> Option<i32> {
    value.as_i64().map(|number| number as i32)
}

pub fn find<'b>(records: &[&'b Value], key: &str, id: &Value) -> Option<&'b Value> {
    records.iter().copied().find(|record| record[key] == *id)
}
