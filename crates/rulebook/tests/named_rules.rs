//! Every named rule that changes an attack, with an average counted from the rule.
//!
//! Unless a case says otherwise, one attack hits on 4+ and wounds on 4+ against no save: 1/4 of a wound.
#![cfg(test)]

mod support;

use plaguetally_format::Edition;
use serde_json::{Value, json};
use support::*;

/// A hit or wound roll of 4+: plain, one better, one worse, re-rolling failures, and re-rolling 1s.
const HALF: f64 = 0.5;
const BETTER: f64 = 4.0 / 6.0;
const WORSE: f64 = 2.0 / 6.0;
const AGAIN: f64 = 0.75;
const ONES: f64 = 7.0 / 12.0;
const PLAIN: f64 = HALF * HALF;

struct Case {
    id: &'static str,
    editions: &'static [i32],
    attacker: Value,
    defender: Value,
    /// The attacker's average loss, in place of the defender's.
    back: bool,
    wanted: f64,
}

fn case(id: &'static str, weapon: Value, wanted: f64) -> Case {
    Case {
        id,
        editions: &[10, 11],
        attacker: armed(weapon, json!({})),
        defender: target(json!({}), json!({})),
        back: false,
        wanted,
    }
}

/// The attacker has the rule.
fn shoots(id: &'static str, wanted: f64) -> Case {
    case(id, gun(json!({})), wanted).by(json!({"rules": [id]}))
}

fn fights(id: &'static str, wanted: f64) -> Case {
    case(id, blade(json!({})), wanted).by(json!({"rules": [id]}))
}

/// The defender has the rule.
fn shot(id: &'static str, wanted: f64) -> Case {
    case(id, gun(json!({})), wanted).at(json!({"rules": [id]}))
}

fn fought(id: &'static str, wanted: f64) -> Case {
    case(id, blade(json!({})), wanted).at(json!({"rules": [id]}))
}

impl Case {
    fn only(self, editions: &'static [i32]) -> Self {
        Self { editions, ..self }
    }

    fn by(self, changes: Value) -> Self {
        Self { attacker: with(self.attacker, changes), ..self }
    }

    fn at(self, changes: Value) -> Self {
        Self { defender: with(self.defender, changes), ..self }
    }

    fn line(mut self, changes: Value) -> Self {
        self.defender["models"][0] = with(self.defender["models"][0].take(), changes);
        self
    }

    fn own_line(mut self, changes: Value) -> Self {
        self.attacker["models"][0] = with(self.attacker["models"][0].take(), changes);
        self
    }

    fn weapon(mut self, changes: Value) -> Self {
        self.attacker["models"][0]["weapons"][0] =
            with(self.attacker["models"][0]["weapons"][0].take(), changes);
        self
    }

    fn has(self, ability: &str) -> Self {
        self.weapon(json!({"abilities": [ability]}))
    }

    fn situation(self, flag: &str) -> Self {
        self.by(json!({"situation": [flag]}))
    }

    fn afflicted(self) -> Self {
        // Toughness 5 falls to 4, so the wound roll stays 4+.
        self.line(json!({"toughness": 5})).at(json!({"rules": ["afflicted"]}))
    }

    fn against(self, keyword: &str) -> Self {
        self.at(json!({"keywords": [keyword]}))
    }

    /// A character with the same weapon joins the attacker, and bears the rule: two attacks in all.
    fn led(mut self) -> Self {
        let leader = with(self.attacker["models"][0].clone(), json!({"character": true, "rules": [self.id]}));
        self.attacker["models"].as_array_mut().unwrap().push(leader);
        self.by(json!({"rules": []}))
    }

    /// A character joins the defender, and bears the rule.
    fn guarding(mut self) -> Self {
        self.defender["models"]
            .as_array_mut()
            .unwrap()
            .push(model(json!({"character": true, "rules": [self.id]})));
        self.at(json!({"rules": []}))
    }

    fn back(self) -> Self {
        Self { back: true, ..self }
    }
}

/// The mean of min(6, Binomial(dice, chance)).
fn capped(dice: i32, chance: f64) -> f64 {
    let ways = |k: i32| (0..k).map(|i| f64::from(dice - i) / f64::from(i + 1)).product::<f64>();
    (0..=dice).map(|k| f64::from(k.min(6)) * ways(k) * chance.powi(k) * (1.0 - chance).powi(dice - k)).sum()
}

fn army_and_detachments() -> Vec<Case> {
    let (ten, eleven) = (&[10][..], &[11][..]);
    let mut cases = vec![
        fought("afflicted", HALF * BETTER),
        fights("skullsquirm-blight", WORSE * HALF),
        shoots("skullsquirm-blight", WORSE * HALF),
        shoots("skullsquirm-blight", PLAIN).has("Ignores Cover").only(eleven),
        fought("rattlejoint-ague", PLAIN * HALF).line(json!({"save": 3})),
        fought("rattlejoint-ague", PLAIN * WORSE).line(json!({"save": 3, "invulnerable": 3})),
        fought("disgustingly-resilient", PLAIN * 2.0).weapon(json!({"damage": 3})),
        shoots("creeping-blight", AGAIN * AGAIN).afflicted(),
        shoots("creeping-blight", PLAIN),
        shoots("creeping-blight", HALF).afflicted().situation("overwatch").has("Torrent"),
        shoots("overwhelming-generosity", 4.25 * PLAIN).weapon(json!({"attacks": "D6"})),
        fought("putrid-detonation", PLAIN * 2.0).line(json!({"wounds": 1, "deadly_demise": "D3"})).back(),
        shoots("leechspore-eruption", PLAIN + capped(9, WORSE)).own_line(json!({"wounds_lost": 9})),
        fights("daemon-weapon-of-nurgle", (4.0 / 6.0 + 5.0 / 6.0) * HALF).has("Sustained Hits 1").led(),
        // The bearer's two attacks wound on 3+, and its 6s ignore the 4+ save.
        fights("furnace-of-plagues", PLAIN * HALF + 2.0 * HALF * (0.5 * HALF + 1.0 / 6.0))
            .line(json!({"save": 4}))
            .led(),
        fights("arch-contaminator", 2.0 * HALF * AGAIN).led(),
        fought("revolting-regeneration", PLAIN * 4.0 / 6.0).guarding().has("Precision"),
        fought("revolting-regeneration", PLAIN).guarding(),
        fought("grotesque-fortitude", HALF * WORSE),
        fights("blessings-of-filth", 5.0 / 6.0 * HALF).has("Sustained Hits 1"),
        fights("malignance-magnified", AGAIN * AGAIN).line(json!({"wounds_lost": 1})),
        fights("deaths-heads", PLAIN * HALF).line(json!({"save": 3})),
        fights("deaths-heads", PLAIN * WORSE).line(json!({"save": 3})).against("Vehicle"),
        fought("deaths-heads", WORSE * HALF),
        shoots("deaths-heads", PLAIN * WORSE).line(json!({"save": 3})).by(json!({"distance": 9})),
        shoots("leechspore-eruption", PLAIN).own_line(json!({"wounds_lost": 9})).by(json!({"distance": 4})),
        shoots("drawn-to-despair", AGAIN * HALF),
        shoots("drawn-to-despair", PLAIN).against("Aircraft"),
        shoots("font-of-filth", PLAIN).situation("advanced"),
        shoots("eye-of-affliction", PLAIN * HALF)
            .line(json!({"save": 4}))
            .afflicted()
            .at(json!({"situation": ["cover"]})),
        shoots("tendrilous-emissions", HALF * ONES),
        shoots("bilemaw-blight", PLAIN)
            .weapon(json!({"name": "Plague Wind", "range": 12}))
            .by(json!({"distance": 24})),
        fights("clutching-corruption", AGAIN * HALF),
        shoots("all-is-rot", PLAIN).situation("engaged"),
        shoots("all-is-rot", PLAIN * 3.0 * WORSE).weapon(json!({"damage": 3})).back(),
        fights("fell-harvester", 4.0 * PLAIN).led(),
        fights("grim-reapers", AGAIN * HALF),
        fights("grim-reapers", PLAIN).against("Monster"),
        shoots("mortarions-teachings", BETTER * HALF).situation("stationary"),
        shoots("mortarions-teachings", PLAIN).situation("advanced"),
        fights("sickening-impact", 8.0 * PLAIN + capped(8, 5.0 / 6.0)).own_line(json!({"count": 8})),
        fights("gnawing-hunger", 2.0 * HALF * BETTER),
        fought("grip-of-the-walking-pox", 4.0 * PLAIN / 6.0)
            .weapon(json!({"attacks": 4}))
            .line(json!({"count": 9, "wounds": 1}))
            .back(),
        // Three Poxwalkers stop one Damage 3 attack, so only a second wound gets through.
        shot("shambling-wall", PLAIN * PLAIN * 3.0)
            .weapon(json!({"attacks": 2, "damage": 3}))
            .at(json!({"screen": 3})),
        shoots("sorrowsyphon", PLAIN + PLAIN * 2.0).weapon(json!({"name": "Plague Wind"})).led(),
        shoots("sorrowsyphon", 2.0)
            .weapon(json!({"name": "Plague Wind"}))
            .led()
            .own_line(json!({"count": 5, "wounds": 1}))
            .back(),
        fought("talisman-of-burgeoning", HALF * WORSE).guarding(),
        case("verminous-haze", gun(json!({})), WORSE * HALF)
            .at(json!({"keywords": ["Infantry"], "detachments": ["flyblown-host"]}))
            .only(ten),
        case("verminous-haze", gun(json!({})), PLAIN)
            .at(json!({"keywords": ["Infantry", "Poxwalkers"], "detachments": ["flyblown-host"]})),
        shoots("droning-horror", ONES * HALF),
        shoots("droning-horror", AGAIN * HALF).situation("half-range").only(ten),
        shoots("droning-horror", ONES * ONES).situation("half-range").only(eleven),
        shot("myphitic-invigoration", PLAIN).weapon(json!({"strength": 5})).only(ten),
        shot("myphitic-invigoration", PLAIN).only(ten),
        fights("enervating-onslaught", PLAIN + HALF).only(ten),
        fights("enervating-onslaught", PLAIN + WORSE).by(json!({"keywords": ["Poxwalkers"]})).only(ten),
        shoots("eye-of-the-swarm", PLAIN).situation("engaged"),
        shoots("eye-of-the-swarm", 0.0).situation("engaged").has("Blast").only(ten),
        fights("insectile-murmuration", HALF * ONES),
        shoots("droning-chorus", PLAIN).situation("advanced").only(ten),
        case("contagion-engine", gun(json!({})), PLAIN)
            .by(json!({"keywords": ["Contagion Engine"], "detachments": ["contagion-engines"]}))
            .situation("advanced")
            .only(eleven),
        fights("fresh-vectors", HALF * ONES).only(eleven),
        fights("soulrot-flux", PLAIN + (1.0 + 4.0 * 2.0 + 3.0) / 6.0).only(eleven),
        fought("rejuvenating-swarm", PLAIN).weapon(json!({"strength": 5})).guarding().only(eleven),
    ];
    let afflicting = [
        "visions-of-virulence",
        "blighted-land",
        "avatars-of-decay",
        "signal-pox",
        "smeared-with-filth",
        "bloodrust-deluge",
        "explosive-blight",
        "infused-with-the-blessings-of-nurgle",
    ];
    cases.extend(afflicting.map(|id| {
        let case = shoots(id, HALF * BETTER * HALF)
            .by(json!({"plagues": ["rattlejoint-ague"]}))
            .line(json!({"save": 3}));
        if id == "bloodrust-deluge" { case.only(eleven) } else { case }
    }));
    cases
}

fn datasheets() -> Vec<Case> {
    let mortar = json!({"name": "Plagueburst mortar"});
    vec![
        shoots("host-of-plagues", PLAIN + 4.0 / 6.0 * 2.0),
        shoots("host-of-plagues", PLAIN + 5.0 / 6.0 * 2.0).afflicted(),
        shoots("inflamed-reprisal", PLAIN).by(json!({"rules": ["inflamed-reprisal", "drawn-to-despair"]})).only(&[10]),
        shoots("inflamed-reprisal", WORSE * HALF).only(&[11]),
        fought("destroyer-hive", WORSE * HALF).guarding(),
        shot("destroyer-hive", PLAIN).guarding(),
        case("destroyer-hive", blade(json!({})), PLAIN).line(json!({"character": true, "rules": ["destroyer-hive"]})),
        shoots("eater-plague", PLAIN + (4.0 * 3.5 + 5.0) / 6.0),
        shoots("eater-plague", 2.0 / 6.0).back(),
        shoots("eater-plague", PLAIN).by(json!({"distance": 19})),
        shoots("host-of-plagues", PLAIN).by(json!({"distance": 7})),
        fights("vector-of-disease", 2.0 * 4.0 / 6.0 * BETTER).led().situation("charged"),
        shoots("vector-of-disease", 2.0 * PLAIN).led(),
        shoots("virulent-aura", 2.0 * HALF * AGAIN).led(),
        shoots("blight-bombardment", ONES * HALF),
        shoots("blight-bombardment", AGAIN * HALF).has("Blast"),
        shot("shroud-of-disease", 0.0).guarding().by(json!({"distance": 19})),
        shot("shroud-of-disease", PLAIN).guarding().by(json!({"distance": 18})),
        shot("helm-of-the-fly-king", 0.0).guarding().by(json!({"distance": 19})),
        shot("helm-of-the-fly-king", PLAIN).guarding().by(json!({"distance": 18})),
        fights("foul-infusion", 2.0 * (2.0 / 6.0 + HALF / 6.0)).led(),
        case("foul-infusion", blade(json!({})), PLAIN).own_line(json!({"character": true, "rules": ["foul-infusion"]})),
        shoots("gift-of-contagion", 2.0 * 4.0 / 6.0 * HALF).led().afflicted(),
        shoots("malicious-calculations", 2.0 * PLAIN).led().at(json!({"rules": ["stealth"]})),
        fights("inflamed-infections", (4.0 / 6.0 + 5.0 / 6.0) * HALF).has("Sustained Hits 1").led(),
        fights("inflamed-infections", (4.0 / 6.0 + 1.0) * HALF).has("Sustained Hits 1").led().line(json!({"wounds_lost": 11})),
        shoots("blistering-fusillade", 5.0 * HALF * BETTER * HALF).own_line(json!({"count": 5})).line(json!({"save": 3})).afflicted(),
        shoots("blistering-fusillade", 3.0 * PLAIN).own_line(json!({"count": 3})).afflicted(),
        case("silent-bodyguard", blade(json!({"abilities": ["Precision"]})), PLAIN * HALF)
            .at(json!({"models": [model(json!({"rules": ["silent-bodyguard"]})), model(json!({"character": true}))]})),
        fought("lethal-ichor", PLAIN * HALF).line(json!({"save": 2})).back(),
        fights("diseased-malice", HALF * BETTER).afflicted(),
        fights("froth-spattered-frenzy", 2.0 * 3.0 * PLAIN).weapon(json!({"count": 2})),
        fights("froth-spattered-frenzy", PLAIN),
        shoots("tank-hunters", BETTER * BETTER).against("Vehicle"),
        shoots("tank-hunters", PLAIN),
        shoots("spore-laced-shock-waves", PLAIN + 2.0 / 6.0).weapon(mortar.clone()),
        shoots("spore-laced-shock-waves", PLAIN + 4.0 / 6.0).weapon(mortar.clone()).afflicted(),
        shoots("spore-laced-shock-waves", PLAIN + 2.0 / 6.0).weapon(mortar.clone()).situation("advanced").has("Assault"),
        shoots("spore-laced-shock-waves", 0.0).weapon(mortar).has("Blast").at(json!({"situation": ["engaged"]})),
        shoots("spore-laced-shock-waves", PLAIN),
        shoots("metalophagic-infection", PLAIN + HALF * WORSE * 2.0).against("Vehicle"),
        shoots("metalophagic-infection", PLAIN + HALF * HALF * 2.0).against("Monster").afflicted(),
        shoots("hail-of-corrosive-disease", PLAIN * HALF).line(json!({"save": 3})),
        shoots("barrage-of-filth", PLAIN * HALF).line(json!({"save": 4})).at(json!({"situation": ["cover"]})),
        shoots("fire-support", HALF * AGAIN),
        fought("daemon-lord-of-nurgle", HALF * WORSE),
        fights("nurgles-rot", HALF * BETTER).afflicted(),
        fights("virulent-blessing", PLAIN * 2.0),
        fights("plague-drones-deaths-heads", HALF * AGAIN),
        fought("mischief-makers", WORSE * HALF),
        fought("mischief-makers", PLAIN).by(json!({"keywords": ["Titanic"]})),
    ]
}

fn core() -> Vec<Case> {
    let (ten, eleven) = (&[10][..], &[11][..]);
    let armour = || json!({"save": 4});
    let hidden = json!({"models": [model(json!({"count": 4, "wounds": 1})), model(json!({"unseen": true}))]});
    let mut cases = vec![
        shoots("command-re-roll", HALF * AGAIN),
        shot("stealth", WORSE * HALF),
        shoots("overwatch", HALF / 6.0),
        shoots("fire-overwatch", HALF / 6.0),
        shoots("grenade", PLAIN).at(json!({"situation": ["engaged"]})).only(ten),
        fights("tank-shock", PLAIN + capped(8, WORSE))
            .own_line(json!({"toughness": 9}))
            .by(json!({"rules": ["tank-shock", "afflicted"]}))
            .only(ten),
        shot("smokescreen", WORSE * HALF * WORSE).line(armour()).only(ten),
        shot("smokescreen", PLAIN * WORSE)
            .line(armour())
            .at(json!({"rules": ["smokescreen", "stealth"]}))
            .by(json!({"attack": {"hit": 1}}))
            .only(ten),
        shot("go-to-ground", PLAIN * 5.0 / 6.0).weapon(json!({"ap": -3})).only(ten),
        shoots("grenade", PLAIN + 3.0).only(ten),
        shoots("explosives", PLAIN + 3.0).only(eleven),
        shoots("explosives", PLAIN).by(json!({"distance": 9})).only(eleven),
        fights("tank-shock", PLAIN + capped(10, WORSE)).own_line(json!({"toughness": 10})).only(ten),
        fights("crushing-impact", PLAIN + capped(10, WORSE)).own_line(json!({"toughness": 10})).only(eleven),
        fights("crushing-impact", capped(10, 1.0 / 6.0))
            .own_line(json!({"toughness": 10}))
            .back()
            .only(eleven),
        // The bodyguard's 2+ save stops the other model's attack, but not the champion's.
        fights("epic-challenge", PLAIN / 6.0 + PLAIN)
            .led()
            .at(json!({"models": [model(json!({"save": 2})), model(json!({"character": true}))]})),
        shoots("explosive-clearance", 3.0 * PLAIN).has("Blast").own_line(json!({"count": 2})).at(hidden),
        shoots("explosive-clearance", PLAIN)
            .has("Blast")
            .own_line(json!({"count": 2}))
            .line(json!({"unseen": true})),
        fights("hit-bonus", BETTER * HALF),
        fights("wound-bonus", HALF * BETTER),
        fights("re-roll-hits", AGAIN * HALF),
        fights("re-roll-hit-ones", ONES * HALF),
        fights("re-roll-wounds", HALF * AGAIN),
        fights("re-roll-wound-ones", HALF * ONES),
        fights("lethal-hits", 1.0 / 6.0 + WORSE * HALF),
        fights("sustained-hits", 4.0 / 6.0 * HALF),
        fights("better-ap", PLAIN * BETTER).line(armour()),
        fought("hard-to-hit", WORSE * HALF),
        fought("hard-to-wound", HALF * WORSE),
        fought("blunted-ap", PLAIN * HALF).line(armour()).weapon(json!({"ap": -1})),
        fought("less-damage", PLAIN).weapon(json!({"damage": 2})),
    ];
    // Cover betters a 4+ save in 10th edition and worsens 4+ to hit in 11th: the same sum.
    cases.extend(["miasma-of-pestilence", "diseased-cover"].map(|id| shot(id, PLAIN * WORSE).line(armour())));
    cases.push(shot("smokescreen", PLAIN * WORSE).line(armour()).only(eleven));
    cases
}

fn cases() -> Vec<Case> {
    [army_and_detachments(), datasheets(), core()].into_iter().flatten().collect()
}

#[test]
fn each_rule_gives_its_counted_answer() {
    let mut faults = Vec::new();
    for Case { id, editions, attacker, defender, back, wanted } in cases() {
        for &edition in editions {
            let report = run(&scenario(edition, attacker.clone(), defender.clone()));
            let got = mean(if back { &report.attackers[0].wounds_lost } else { &report.wounds_lost });
            faults.extend(
                ((got - wanted).abs() > 1e-9).then(|| format!("{id} in {edition}th: {got}, not {wanted}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_rule_is_without_a_case() {
    let cases = cases();
    for edition in [Edition::Tenth, Edition::Eleventh] {
        for rule in book().rules(edition).filter(|rule| rule.changes_attacks()) {
            assert!(
                cases.iter().any(|case| rule.id == case.id && case.editions.contains(&edition.into())),
                "{} in {edition}",
                rule.name
            );
        }
    }
}

#[test]
fn shambling_wall_counts_the_poxwalkers_lost() {
    let wall = target(json!({"save": 2}), json!({"rules": ["shambling-wall"], "screen": 2}));
    for edition in [10, 11] {
        let report = run(&scenario(edition, armed(gun(json!({"damage": "D3"})), json!({})), wall.clone()));
        counted(&report.screen_lost.unwrap(), &[9, 1, 2], 12);
    }
}

#[test]
fn deadly_demise_hurts_its_own_unit_and_a_near_attacker() {
    let pair = target(json!({"count": 2, "wounds": 1, "deadly_demise": 1}), json!({}));
    for edition in [10, 11] {
        // One dies a time in four. It explodes a time in six and kills the other, which may explode too.
        let report = run(&scenario(edition, armed(blade(json!({})), json!({})), pair.clone()));
        counted(&report.models_slain, &[18, 5, 1], 24);
        counted(&report.attackers[0].wounds_lost, &[138, 5, 1], 144);
        counted(
            &run(&scenario(edition, armed(gun(json!({})), json!({})), pair.clone())).attackers[0].wounds_lost,
            &[1],
            1,
        );
    }
}

#[test]
fn legal_weapons_are_chosen_for_the_target() {
    let used = |weapons: Value, unit_changes: Value, line: Value| {
        let attacker = with(
            unit(&[model(json!({"weapons": weapons}))], unit_changes),
            json!({"choices": {"best_weapons": true}}),
        );
        let report = run(&with(scenario(11, attacker, target(line, json!({}))), json!({"explain": true})));
        report.explanation.unwrap().weapons_used.iter().map(|used| used[2]).collect::<Vec<_>>()
    };
    let scythe = json!([
        blade(json!({"damage": 3})),
        blade(json!({"attacks": 2})),
        blade(json!({"abilities": ["Extra Attacks"]}))
    ]);
    assert_eq!(used(scythe.clone(), json!({}), json!({})), [0, 2]);
    assert_eq!(used(scythe, json!({}), json!({"count": 9, "wounds": 1})), [1, 2]);

    let plasma = |damage| gun(json!({"profile_of": "Plasma", "damage": damage}));
    let guns = json!([gun(json!({"abilities": ["Pistol"]})), plasma(1), plasma(2), gun(json!({}))]);
    assert_eq!(used(guns.clone(), json!({}), json!({})), [2, 3]);
    assert_eq!(used(guns.clone(), json!({"situation": ["engaged"]}), json!({})), [0]);
    assert_eq!(used(guns.clone(), json!({"keywords": ["Vehicle"]}), json!({})), [0, 2, 3]);
    assert_eq!(used(guns, json!({"rules": ["eye-of-the-swarm"]}), json!({})), [0, 2, 3]);
}

#[test]
fn what_ifs_name_their_reason() {
    let reasons = |edition, unit: Value| {
        let led = with(
            json!({"models": [model(json!({"weapons": [blade(json!({}))]})), model(json!({"character": true}))]}),
            unit,
        );
        let warnings = run(&scenario(edition, led, target(json!({}), json!({})))).warnings;
        warnings
            .first()
            .map(|warning| warning.message.split_once(": ").unwrap().1.to_owned())
            .unwrap_or_default()
    };
    let both = json!({"rules": ["blessings-of-filth", "malignance-magnified"]});
    assert_eq!(reasons(10, both.clone()), "");
    assert_eq!(reasons(11, both), "one stratagem per unit in a phase");
    assert_eq!(
        reasons(10, json!({"rules": ["blessings-of-filth", "disgustingly-resilient"]})),
        "belongs to another detachment than Disgustingly Resilient"
    );
    assert_eq!(
        reasons(
            11,
            json!({"rules": ["blessings-of-filth"], "detachments": ["flyblown-host", "champions-of-contagion"]})
        ),
        ""
    );
    assert_eq!(
        reasons(11, json!({"rules": ["blessings-of-filth"], "faction": "orks"})),
        "needs a Death Guard unit"
    );
    assert_eq!(
        reasons(11, json!({"rules": ["fell-harvester"], "keywords": ["Epic Hero"]})),
        "not for Epic Hero"
    );
    assert_eq!(
        reasons(11, json!({"rules": ["vile-vigour"], "keywords": ["Epic Hero", "Terminator"]})),
        "not for Epic Hero"
    );
}
