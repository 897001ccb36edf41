#![no_main]

use plaguetally_format::Edition;
use plaguetally_units::list::Fixes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files =
        |path: &str| std::fs::read_to_string(format!("{}/../public/{path}", env!("CARGO_MANIFEST_DIR"))).ok();
    if let Ok(reading) = plaguetally_roster::read(bytes, Edition::Eleventh, &Fixes::default(), &files) {
        reading.notes();
        reading.list().into_iter().for_each(|army| army.check().unwrap());
    }
});
