#![no_main]

use plaguetally_format::Scenario;
use plaguetally_rulebook::{Rulebook, calculate};

libfuzzer_sys::fuzz_target!(|json: &str| {
    if let Ok(report) =
        Scenario::from_json(json).and_then(|scenario| calculate(Rulebook::built_in(), &scenario))
    {
        assert!((report.wounds_lost.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
});
