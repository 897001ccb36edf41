#![no_main]

use plaguetally_format::Amount;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(Amount(dice)) = Amount::parse(text) {
        assert_eq!(Amount::parse(&dice.to_string()), Ok(Amount(dice)));
        assert!((dice.chances().iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
});
