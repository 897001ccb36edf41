//! Moves the code that only `src/later.rs` reaches into a module of its own: INPUT MAIN-OUTPUT FOLDER.

use std::{error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, main, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("Usage: xtask-split INPUT MAIN-OUTPUT FOLDER".into());
    };
    let input = fs::read(input)?;
    let mut options = wasm_split_cli_support::Options::new(&input);
    (options.main_out_path, options.output_dir) = (Path::new(main), Path::new(folder));
    // Jekyll, which many static hosts run, skips a file whose name starts with an underscore.
    (options.main_module, options.link_name) = ("./plaguetally.js", "./split.js");
    wasm_split_cli_support::transform(options)?;
    Ok(())
}
