//! Compiles `data/rules` to JSON. A mistake fails the build, with its file, rule and field.

#[path = "src/files.rs"]
mod files;

use std::{env, error::Error, fs, path::Path};

use plaguetally_format::{rule::Book, write_json};

fn main() {
    println!("cargo::rerun-if-changed=../../data/rules");
    if let Err(mistake) = compile() {
        mistake.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn compile() -> Result<(), Box<dyn Error>> {
    let mut texts = Vec::new();
    for folder in fs::read_dir("../../data/rules")? {
        let folder = folder?;
        for file in
            folder.path().is_dir().then(|| fs::read_dir(folder.path())).transpose()?.into_iter().flatten()
        {
            let file = file?;
            let [folder, name] =
                [&folder, &file].map(|entry| entry.file_name().to_string_lossy().into_owned());
            if name.ends_with(".toml") {
                texts.push((folder, name, fs::read_to_string(file.path())?));
            }
        }
    }
    texts.sort();
    let is_built_in = |book: &Book| book.faction.as_ref().is_none_or(|faction| faction.built_in);
    let (built_in, packed): (Vec<_>, Vec<_>) = files::read(&texts)?.into_iter().partition(is_built_in);
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("built-in.json"), write_json(&built_in))?;
    Ok(fs::write(Path::new(&out).join("packed.json"), write_json(&packed))?)
}
