//! Turns Trunk's output into a release.
//!
//! The page's files move into a folder named after their contents, so no cache can pair files of two
//! releases. Addresses that others rely on stay where they are.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

use anyhow::{Result, ensure};

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'self'";

pub fn finish(dist: &Path) -> Result<()> {
    package(&dist.join("engine"))?;
    let files: Vec<String> = list(dist, "")?
        .into_iter()
        .filter(|file| !file.starts_with("engine/") && file != "embed.js")
        .collect();
    let mut hasher = DefaultHasher::new();
    for file in &files {
        (file, fs::read(dist.join(file))?).hash(&mut hasher);
    }
    let release = format!("{:016x}", hasher.finish());

    let mut page = fs::read_to_string(dist.join("index.html"))?;
    let mut cached = vec!["./".to_owned()];
    for file in files.iter().filter(|file| !["index.html", "sw.js"].contains(&file.as_str())) {
        if file.starts_with("icon") || file == "manifest.webmanifest" {
            cached.push(file.clone());
            continue;
        }
        let moved = format!("r/{release}/{file}");
        let to = dist.join(&moved);
        to.parent().map(fs::create_dir_all).transpose()?;
        fs::rename(dist.join(file), to)?;
        page = page.replace(&format!("\"./{file}\""), &format!("\"./{moved}\""));
        cached.push(moved);
    }
    fs::remove_dir_all(dist.join("packs"))?;

    let head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\" />\n    \
         <meta name=\"release\" content=\"{release}\" />\n    \
         <link rel=\"modulepreload\" href=\"./r/{release}/plaguetally.js\" />\n    \
         <link rel=\"modulepreload\" href=\"./r/{release}/browser.js\" />\n    <title>"
    );
    fs::write(dist.join("index.html"), fill(&page, "<title>", &head)?)?;
    let worker = fill(&fs::read_to_string(dist.join("sw.js"))?, "{release}", &release)?;
    Ok(fs::write(dist.join("sw.js"), fill(&worker, "[\"{files}\"]", &serde_json::to_string(&cached)?)?)?)
}

/// Makes the engine's folder an npm package.
fn package(engine: &Path) -> Result<()> {
    let source = Path::new("crates/js/package");
    for file in list(source, "")? {
        fs::copy(source.join(&file), engine.join(&file))?;
    }
    for (from, to) in
        [("LICENSE-MIT", "LICENSE-MIT"), ("LICENSE-APACHE", "LICENSE-APACHE"), ("docs/api.md", "README.md")]
    {
        fs::copy(from, engine.join(to))?;
    }
    let manifest = fs::read_to_string(engine.join("package.json"))?;
    Ok(fs::write(engine.join("package.json"), fill(&manifest, "{version}", env!("CARGO_PKG_VERSION"))?)?)
}

fn fill(text: &str, mark: &str, with: &str) -> Result<String> {
    ensure!(text.contains(mark), "a built file lacks {mark}");
    Ok(text.replacen(mark, with, 1))
}

/// The files under a folder, as sorted relative paths.
fn list(folder: &Path, prefix: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(list(&entry.path(), &format!("{name}/"))?);
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}
