#![no_main]

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use plaguetally_armies::link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Random bytes never pass the checksum, so the text is also tried as a link's contents.
    let packed =
        BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1));
    for matchup in [link::read(text), link::read(&format!("v1.{packed}"))].into_iter().flatten() {
        assert_eq!(link::read(&link::write(&matchup)), Ok(matchup));
    }
});
