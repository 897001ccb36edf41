#![no_main]

use plaguetally_armies::settings::Settings;
use plaguetally_rules::Edition;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files =
        |path: &str| std::fs::read_to_string(format!("{}/../public/{path}", env!("CARGO_MANIFEST_DIR"))).ok();
    if let Ok(reading) = plaguetally_roster::read(bytes, Edition::Eleventh, &Settings::default(), &files) {
        reading.notes();
        reading.army().into_iter().for_each(|army| army.check().unwrap());
    }
});
