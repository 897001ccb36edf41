//! Parts of the attack sequence, each with an answer counted apart from the engine.
#![cfg(test)]

mod support;

use serde_json::{Value, json};
use support::*;

fn plain() -> Value {
    target(json!({}), json!({}))
}

/// A gun that hits without a roll and wounds on 2+.
fn sure(changes: Value) -> Value {
    with(gun(json!({"abilities": ["Torrent"], "strength": 8})), changes)
}

#[test]
fn sorted_saves_give_the_worst_dice_to_the_first_group() {
    // Both attacks wound 25 times in 36, one wounds 10 times, neither once.
    for (edition, first, rest, both) in
        [(10, 2, 5, [25, 7, 4]), (11, 2, 5, [25, 4, 7]), (10, 5, 2, [4, 28, 4]), (11, 5, 2, [4, 31, 1])]
    {
        let lines = [
            model(json!({"wounds": 1, "save": first})),
            model(json!({"count": 3, "wounds": 1, "save": rest})),
        ];
        let report =
            run(&scenario(edition, armed(sure(json!({"attacks": 2})), json!({})), unit(&lines, json!({}))));
        let fails = 6 * (first - 1);
        counted(
            &report.models_slain,
            &[25 * both[0] + 10 * (36 - fails) + 36, 25 * both[1] + 10 * fails, 25 * both[2]],
            36 * 36,
        );
    }
}

#[test]
fn blast_and_cleave_count_full_fives() {
    let attacks = |weapon: Value, models: i32| {
        let scenario = scenario(11, armed(weapon, json!({})), target(json!({"count": models}), json!({})));
        run(&with(scenario, json!({"explain": true}))).explanation.unwrap().steps[0].averages.attacks
    };
    close(attacks(gun(json!({"attacks": 3, "abilities": ["Blast 2"]})), 12), 7.0);
    close(attacks(blade(json!({"attacks": 3, "abilities": ["Cleave 1"]})), 16), 6.0);
}

#[test]
fn a_change_to_skill_is_outside_the_cap_on_hit_modifiers() {
    let hits = |edition, skill, defence| {
        2.0 * damage(
            edition,
            armed(gun(json!({"skill": skill})), json!({})),
            target(json!({}), json!({"defence": defence})),
        )
    };
    close(hits(10, 3, json!({"hit": -2})), 3.0 / 6.0);
    close(hits(10, 3, json!({"hit": -1, "skill": 1})), 2.0 / 6.0);
    // Only 11th edition stops skill at 6+.
    close(hits(10, 6, json!({"hit": 1, "skill": 1})), 1.0 / 6.0);
    close(hits(11, 6, json!({"hit": 1, "skill": 1})), 2.0 / 6.0);
}

#[test]
fn only_tenth_edition_caps_save_bonuses() {
    let lost = |edition| {
        damage(
            edition,
            armed(sure(json!({})), json!({})),
            target(json!({"save": 5}), json!({"defence": {"save_roll": 2}})),
        )
    };
    close(lost(10), 5.0 / 6.0 * 3.0 / 6.0);
    close(lost(11), 5.0 / 6.0 * 2.0 / 6.0);
}

#[test]
fn extra_attacks_are_frozen_in_tenth_edition_only() {
    let lost = |edition| {
        damage(
            edition,
            armed(blade(json!({"abilities": ["Extra Attacks"]})), json!({"attack": {"attacks": 2}})),
            plain(),
        )
    };
    close(lost(10), 0.25);
    close(lost(11), 0.75);
}

#[test]
fn damage_reduction_meets_devastating_wounds_by_the_ruling() {
    // Anti 2+ makes every wound devastating.
    let weapon =
        sure(json!({"damage": 3, "abilities": ["Torrent", "Devastating Wounds", "Anti-Infantry 2+"]}));
    let each = |edition, defence, rulings| {
        let defender = target(json!({}), json!({"keywords": ["infantry"], "defence": defence}));
        1.2 * mean(
            &run(&with(
                scenario(edition, armed(weapon.clone(), json!({})), defender),
                json!({"rulings": rulings}),
            ))
            .wounds_lost,
        )
    };
    close(each(10, json!({"damage": -1}), json!({})), 2.0);
    close(each(11, json!({"damage": -1}), json!({})), 3.0);
    close(each(11, json!({"targeted_damage": -1}), json!({})), 2.0);
    close(each(11, json!({"damage": -1}), json!({"reduce_devastating_wounds": true})), 2.0);
    close(each(11, json!({"feel_no_pain": 4, "only": "mortal"}), json!({})), 1.5);
}

#[test]
fn lethal_hits_can_be_declined_in_eleventh_edition() {
    let attacker = armed(
        gun(json!({"abilities": ["Lethal Hits", "Devastating Wounds"]})),
        json!({"choices": {"decline_lethal_hits": true}}),
    );
    close(damage(11, attacker.clone(), plain()), 0.25);
    close(damage(10, attacker, plain()), 1.0 / 6.0 + 2.0 / 6.0 * 0.5);
}

#[test]
fn one_reroll_serves_the_whole_unit() {
    let weapons = [gun(json!({})), gun(json!({"ap": -1}))];
    let attacker = unit(&[model(json!({"weapons": weapons}))], json!({"attack": {"reroll_one": ["hit"]}}));
    // Some die misses three times in four, and its re-roll then hits half the time.
    for edition in [10, 11] {
        close(damage(edition, attacker.clone(), plain()), (1.0 + 0.75 * 0.5) * 0.5);
    }
}

#[test]
fn amounts_and_saves_can_be_rerolled() {
    let lost = |weapon, attack| 1.2 * damage(11, armed(sure(weapon), json!({"attack": attack})), plain());
    close(lost(json!({"damage": "D6"}), json!({"reroll_damage": "below-average"})), 4.25);
    close(lost(json!({"damage": "D3"}), json!({"reroll_damage": "ones"})), 7.0 / 3.0);
    close(lost(json!({"attacks": "D6"}), json!({"reroll_attacks": "below-average"})), 4.25);
    for edition in [10, 11] {
        let saved = |reroll| target(json!({"save": 4}), json!({"defence": {"reroll_save": reroll}}));
        close(1.2 * damage(edition, armed(sure(json!({})), json!({})), saved("failed")), 0.25);
        close(1.2 * damage(edition, armed(sure(json!({})), json!({})), saved("ones")), 2.0 / 6.0 + 0.5 / 6.0);
    }
}

#[test]
fn critical_wounds_can_have_their_own_ap() {
    for edition in [10, 11] {
        let attacker = armed(sure(json!({})), json!({"attack": {"critical_ap": -3}}));
        close(damage(edition, attacker, target(json!({"save": 2}), json!({}))), (4.0 + 4.0) / 36.0);
    }
}

#[test]
fn distance_sets_range_half_range_and_conversion() {
    let at = |inches, ability| {
        damage(11, armed(gun(json!({"abilities": ability})), json!({"distance": inches})), plain())
    };
    close(at(12.0, json!(["Rapid Fire 1"])), 0.5);
    close(at(12.5, json!(["Rapid Fire 1"])), 0.25);
    close(at(24.5, json!([])), 0.0);
    close(at(12.0, json!(["Conversion", "Lethal Hits"])), 1.0 / 6.0 + 1.0 / 6.0);
    close(at(13.0, json!(["Conversion", "Lethal Hits"])), 0.5);
}

#[test]
fn moving_and_being_engaged_limit_the_guns() {
    let lost = |edition, ability: &str, unit| {
        damage(edition, armed(gun(json!({"abilities": [ability]})), unit), plain())
    };
    for edition in [10, 11] {
        close(lost(edition, "Heavy", json!({"situation": ["advanced"]})), 0.0);
        close(lost(edition, "Assault", json!({"situation": ["advanced"]})), 0.25);
        close(lost(edition, "Assault", json!({"situation": ["engaged"]})), 0.0);
        close(lost(edition, "Pistol", json!({"situation": ["engaged"]})), 0.25);
        close(
            lost(edition, "Assault", json!({"situation": ["engaged"], "keywords": ["Vehicle"]})),
            1.0 / 6.0,
        );
        close(lost(edition, "Hunter: Vehicle", json!({})), 0.0);
    }
}

#[test]
fn plunging_fire_and_the_damaged_bracket() {
    let high = armed(gun(json!({})), json!({"situation": ["plunging-fire"]}));
    close(damage(10, high.clone(), target(json!({"save": 4}), json!({}))), 0.25 * 4.0 / 6.0);
    close(damage(11, high, target(json!({"save": 4}), json!({}))), 4.0 / 6.0 * 0.25);
    let hurt = |lost| {
        unit(&[model(json!({"damaged": 5, "wounds_lost": lost, "weapons": [gun(json!({}))]}))], json!({}))
    };
    close(damage(11, hurt(14), plain()), 0.25);
    close(damage(11, hurt(15), plain()), 1.0 / 6.0);
}

#[test]
fn mortal_wounds_spill_and_devastating_wounds_do_not() {
    let pairs = target(json!({"count": 3, "wounds": 2}), json!({"keywords": ["Infantry"]}));
    let spilled =
        run(&scenario(11, target(json!({}), json!({"mortal_wounds": [{"amount": 3}]})), pairs.clone()));
    counted(&spilled.wounds_lost, &[0, 0, 0, 1], 1);
    let weapon =
        sure(json!({"damage": 3, "abilities": ["Torrent", "Devastating Wounds", "Anti-Infantry 2+"]}));
    counted(&run(&scenario(11, armed(weapon, json!({})), pairs)).wounds_lost, &[1, 0, 5], 6);
}

#[test]
fn a_dead_leaders_keyword_switches_anti_off_for_later_pools_in_eleventh_edition() {
    let sniper = sure(json!({"abilities": ["Torrent", "Precision"]}));
    let anti = sure(json!({"strength": 1, "abilities": ["Torrent", "Anti-Psyker 2+"]}));
    let attacker = unit(&[model(json!({"weapons": [sniper, anti]}))], json!({}));
    let led = unit(
        &[model(json!({})), model(json!({"wounds": 1, "character": true, "keywords": ["Psyker"]}))],
        json!({}),
    );
    close(damage(10, attacker.clone(), led.clone()), 5.0 / 6.0 + 5.0 / 6.0);
    close(damage(11, attacker, led), 5.0 / 6.0 + (5.0 * 1.0 + 1.0 * 5.0) / 36.0);
}

#[test]
fn in_tenth_edition_a_character_who_saved_an_attack_may_take_the_next() {
    let sniper = sure(json!({"abilities": ["Torrent", "Precision"]}));
    let attacker = unit(&[model(json!({"weapons": [sniper, sure(json!({"ap": -6}))]}))], json!({}));
    let pair = [
        model(json!({"character": true, "save": 2})),
        model(json!({"character": true, "wounds": 2, "wounds_lost": 1})),
    ];
    // The wounded second character is struck only if Precision never reached the first.
    counted(&run(&scenario(10, attacker, unit(&pair, json!({})))).lines[1].models_slain, &[31, 5], 36);
}

#[test]
fn a_leader_left_alone_returns_to_full_strength_by_the_ruling() {
    let first = target(json!({}), json!({"mortal_wounds": [{"amount": 1}]}));
    let second = armed(blade(json!({})), json!({"rules": ["malignance-magnified"]}));
    let led = unit(&[model(json!({"wounds": 1})), model(json!({"character": true}))], json!({}));
    let lost = |split| {
        let rulings = json!({"split_starting_strength": split});
        mean(&run(&json!({"edition": 10, "phase": "fight", "attackers": [first, second], "defender": led, "rulings": rulings})).wounds_lost)
    };
    close(lost(false), 1.0 + 0.75 * 0.75);
    close(lost(true), 1.0 + 0.25);
}

#[test]
fn a_unit_can_shoot_and_then_fight() {
    let both = |phase| {
        unit(
            &[model(json!({"weapons": [gun(json!({})), blade(json!({"damage": 2}))]}))],
            json!({"phase": phase}),
        )
    };
    let report = run(
        &json!({"edition": 11, "phase": "fight", "attackers": [both("shooting"), both("fight")], "defender": plain()}),
    );
    counted(&report.wounds_lost, &[9, 3, 3, 1], 16);
}

#[test]
fn the_firing_order_decides_what_is_wasted() {
    let weapons = [sure(json!({"name": "Small"})), sure(json!({"name": "Big", "damage": 2}))];
    let lost = |order| {
        let attacker =
            unit(&[model(json!({"weapons": weapons}))], json!({"choices": {"firing_order": order}}));
        run(&scenario(10, attacker, target(json!({"count": 2, "wounds": 2}), json!({})))).wounds_lost
    };
    counted(&lost(json!([])), &[1, 5, 30], 36);
    counted(&lost(json!(["Big"])), &[1, 5, 5, 25], 36);
}

#[test]
fn attacks_that_end_up_identical_share_a_pool() {
    let mixed =
        unit(&[model(json!({"wounds": 1, "save": 2})), model(json!({"wounds": 1, "save": 5}))], json!({}));
    let lost = |second: Value, changes: &Value| {
        let attacker = unit(&[model(json!({"weapons": [gun(json!({})), gun(second)]}))], changes.clone());
        mean(&run(&scenario(11, attacker, mixed.clone())).wounds_lost)
    };
    for (second, changes) in [
        (json!({"abilities": ["Heavy"]}), json!({"situation": ["stationary", "overwatch"]})),
        (json!({"damage": 2}), json!({"attack": {"damage": -1}})),
    ] {
        close(lost(second, &changes), lost(json!({}), &changes));
    }
}

#[test]
fn eleventh_edition_limits_heavy_to_shooting_and_adds_blast_after_the_minimum() {
    close(
        damage(
            11,
            armed(blade(json!({"abilities": ["Heavy"]})), json!({"situation": ["stationary"]})),
            plain(),
        ),
        0.25,
    );
    let weakened = armed(gun(json!({"abilities": ["Blast"]})), json!({"attack": {"attacks": -1}}));
    close(damage(10, weakened.clone(), target(json!({"count": 5}), json!({}))), 0.25);
    close(damage(11, weakened, target(json!({"count": 5}), json!({}))), 0.5);
}
