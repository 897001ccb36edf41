//! Each table tool, with an answer that was counted from the rule. Chaos Spawn face five Terminators of Leadership 6+.
#![cfg(test)]

use plaguetally_format::{Edition, Who, write_json};
use plaguetally_game::{Game, matchup::Matchup};
use plaguetally_rulebook::{
    Rulebook,
    spread::{Chance, decimal, mean},
};
use plaguetally_tactics::table::{Harm, Table};
use serde_json::{Value, json};

/// `given` holds the numbers given for the unit that rolls.
fn game(edition: Edition, odds: &Value, given: &Value) -> Game {
    let mut game = Game { edition, ..Game::first(Rulebook::built_in()) };
    game.settings.odds = serde_json::from_value(odds.clone()).unwrap();
    let who = Table::new(Matchup { book: Rulebook::built_in(), game: &game }).who();
    who.pick(&mut game.yours, &mut game.theirs).units[0].state.overrides =
        serde_json::from_value(given.clone()).unwrap();
    game
}

/// What `read` says in 10th edition, and in 11th.
fn both(odds: Value, given: Value, read: fn(&Table<'_>) -> String) -> [String; 2] {
    [Edition::Tenth, Edition::Eleventh].map(|edition| {
        read(&Table::new(Matchup { book: Rulebook::built_in(), game: &game(edition, &odds, &given) }))
    })
}

fn harm(harm: &Harm) -> String {
    format!("{} {}", harm.any, decimal(harm.wounds_lost, 2))
}

#[test]
fn charges() {
    let charge = |odds, given| {
        both(odds, given, |table| {
            format!("{} {}", Chance::counted(table.charge().chance), table.charge().need.unwrap_or(0))
        })
    };
    assert_eq!(charge(json!({"gap": 7}), json!({})), ["72% 6", "58% 7"]);
    assert_eq!(charge(json!({"from": "deep-strike"}), json!({})), ["28% 9", "28% 9"]);
    assert_eq!(charge(json!({"from": "close-deep-strike"}), json!({})), ["72% 6", "58% 7"]);
    assert_eq!(
        charge(json!({"from": "deep-strike"}), json!({"reroll_charge": true, "charge": 1})),
        ["66% 8", "66% 8"]
    );
    // Terminators arrive and move 5": just over 4" is left, or just over 3".
    assert_eq!(charge(json!({"who": "they", "from": "rapid-ingress"}), json!({})), ["92% 4", "92% 4"]);
    assert_eq!(charge(json!({"from": "intervention", "gap": 7}), json!({})), ["0% 0", "58% 7"]);
    assert_eq!(
        charge(json!({"who": "they", "gap": 7, "rules": {"stinking-mire": true}}), json!({})),
        ["42% 8", "42% 8"]
    );
}

#[test]
fn threat_range() {
    let reach = |odds, given| {
        both(odds, given, |table| {
            table.threat().reach.map_or(format!("only {}", table.threat().base), |reach| {
                format!("{} {}", reach.even_odds, reach.longest)
            })
        })
    };
    // Scouts 6 and Move 8, then a roll of 7.
    assert_eq!(reach(json!({}), json!({})), ["22 26", "21 26"]);
    assert_eq!(reach(json!({"transport": "disembark-first"}), json!({"scouts": 0})), ["19 23", "18 23"]);
    assert_eq!(reach(json!({"transport": "move-first"}), json!({"scouts": 0})), ["only 15", "only 15"]);
    assert_eq!(
        reach(json!({"transport": "move-first", "rules": {"assault-ramp": true}}), json!({"scouts": 0})),
        ["23 27", "22 27"]
    );
    // 3D6 reach 11 half of the time.
    assert_eq!(reach(json!({}), json!({"scouts": 0, "advance_and_charge": true})), ["20 26", "19 26"]);
    assert_eq!(
        both(json!({}), json!({"reroll_advance": true}), |table| write_json(
            &table.threat().reach.unwrap().advances[3]
        )),
        ["[18,0.75]"; 2]
    );
    assert_eq!(both(json!({}), json!({}), |table| table.threat().scouts_keep_off.to_string()), ["9", "8"]);
}

#[test]
fn battle_shock() {
    let shock = |odds| {
        both(odds, json!({}), |table| {
            format!("{} {}", Chance::counted(table.battle_shock().fails), table.battle_shock().need)
        })
    };
    assert_eq!(shock(json!({"tool": "battle-shock"})), ["28% 6"; 2]);
    assert_eq!(
        shock(
            json!({"tool": "battle-shock", "cause": "nauseating-paroxysms", "rules": {"scabrous-soulrot": true}})
        ),
        ["58% 8"; 2]
    );
}

#[test]
fn desperate_escape_and_hazardous() {
    let escape = |table: &Table<'_>| {
        table
            .desperate_escape()
            .map(|escape| {
                escape.harm.map_or_else(|| decimal(mean(&escape.slain.unwrap()), 2), |own| harm(&own))
            })
            .unwrap()
    };
    // Five dice, each failing a time in three: 32 in 243 all pass.
    assert_eq!(both(json!({"tool": "desperate-escape"}), json!({}), escape), ["1.67", "87% 1.67"]);
    let hazards = |table: &Table<'_>| harm(&table.hazardous().unwrap().harm);
    // Spawn shrug a third of the three, or the one, mortal wounds.
    assert_eq!(both(json!({}), json!({"hazardous_tests": 1}), hazards), ["17% 0.33", "33% 0.22"]);
    assert_eq!(
        both(json!({"who": "they"}), json!({"hazardous_tests": 2}), hazards),
        ["31% 1.00", "56% 0.67"]
    );
}

#[test]
fn contagion_range() {
    let reach = |mut odds: Value| {
        odds["tool"] = json!({"rule": "afflicted"});
        both(odds, json!({}), |table| {
            table
                .aura()
                .map(|aura| {
                    format!("{} {}", aura.by_round[aura.round as usize - 1], aura.reached_by.is_some())
                })
                .unwrap()
        })
    };
    assert_eq!(reach(json!({})), ["3 false"; 2]);
    assert_eq!(reach(json!({"round": 2})), ["6 true"; 2]);
    assert_eq!(
        reach(
            json!({"round": 4, "nearest": 14, "rules": {"plaguesurge": true, "reverberant-rancidity": true}})
        ),
        ["15 true", "12 false"]
    );
    assert_eq!(reach(json!({"objective": 4, "rules": {"worldblight": true}})), ["3 false", "3 true"]);
    assert_eq!(reach(json!({"nearest": 12, "rules": {"miasmic-bombardment": true}})), ["3 false"; 2]);
    assert_eq!(reach(json!({"nearest": 13, "rules": {"miasmic-bombardment": true}})), ["3 true"; 2]);

    let odds = json!({"tool": {"rule": "afflicted"}, "round": 3, "rules": {"manifold-maladies": true}, "by_round": [null, "skullsquirm-blight", null, null, null]});
    let (book, mut third) = (Rulebook::built_in(), game(Edition::Tenth, &odds, &json!({})));
    third.apply(book, Table::new(Matchup { book, game: &third }).aura().unwrap().edit);
    assert_eq!(third.army(Who::You).choices, ["skullsquirm-blight"]);
}

#[test]
fn mortal_wounds() {
    for (id, mut odds, given, expected) in [
        ("deadly-vectors", json!({}), json!({}), "42% 0.83"),
        ("deadly-vectors", json!({"below_half": true}), json!({}), "58% 1.17"),
        ("leechspore-eruption", json!({}), json!({"dice": 3}), "70% 1.00"),
        // Four faces of 3.5, and one of 5.
        ("eater-plague", json!({}), json!({}), "83% 3.17"),
        ("host-of-plagues", json!({}), json!({}), "83% 1.67"),
        ("host-of-plagues", json!({"rules": {"afflicted": false}}), json!({}), "67% 1.33"),
    ] {
        odds["tool"] = json!({"rule": id});
        assert_eq!(both(odds, given, |table| harm(&table.rule_roll().unwrap().harm)), [expected; 2], "{id}");
    }
    let demise = |table: &Table<'_>| harm(&table.deadly_demise().unwrap().harm);
    assert_eq!(both(json!({}), json!({}), demise), ["17% 0.17"; 2]);
    assert_eq!(
        both(json!({"rules": {"putrid-detonation": true}}), json!({"deadly_demise": "D6"}), demise),
        ["100% 3.50"; 2]
    );
}

#[test]
fn numberless_horde() {
    let free = |size| {
        both(json!({"tool": {"rule": "numberless-horde"}, "size": size}), json!({}), |table| {
            table.arrivals().unwrap().by_round.iter().sum::<i32>().to_string()
        })
    };
    assert_eq!(
        ["incursion", "strike-force", "onslaught"].map(|size| free(size)[0].clone()),
        ["20", "30", "40"]
    );
}

/// A link can hold any number that passes the game's check.
#[test]
fn every_tool_takes_the_least_and_the_most_of_every_number() {
    let least = (
        json!({"gap": 0, "count": 1, "nearest": 0, "transport_move": 0}),
        json!({"movement": 0, "charge": -6, "leadership": 2, "battle_shock": -6, "dice": 1}),
    );
    let odds = json!({"gap": 60, "further": 60, "count": 200, "round": 5, "nearest": 60, "objective": 60, "from": "close-intervention"});
    let given = json!({"movement": 30, "scouts": 30, "charge": 6, "leadership": 12, "escape_tests": 200, "hazardous_tests": 200, "dice": 200, "deadly_demise": "10D6"});
    for ((odds, given), edition) in [least, (odds, given)]
        .iter()
        .flat_map(|numbers| [(numbers, Edition::Tenth), (numbers, Edition::Eleventh)])
    {
        let (book, mut game) = (Rulebook::built_in(), game(edition, odds, given));
        game.check().unwrap();
        for (tool, name) in Table::new(Matchup { book, game: &game }).tools() {
            game.settings.odds.tool = tool;
            let table = Table::new(Matchup { book, game: &game });
            let harms = [
                table.desperate_escape().ok().and_then(|escape| escape.harm),
                table.hazardous().ok().map(|own| own.harm),
                table.rule_roll().ok().map(|own| own.harm),
            ];
            let demise = table.deadly_demise().ok().map(|demise| demise.harm);
            let mut chances = vec![table.charge().chance, table.battle_shock().fails];
            chances.extend(harms.into_iter().chain([demise]).flatten().map(|harm| harm.any.value()));
            chances.extend(
                table.threat().reach.into_iter().flat_map(|reach| reach.charges).map(|(_, chance)| chance),
            );
            assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{name}: {chances:?}");
            assert!(table.aura().is_none_or(|aura| aura.by_round.is_sorted()), "{name}");
        }
    }
}
