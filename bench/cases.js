// The scenarios that are timed, besides the six in the tests' benchmark.jsonl.
import { readFileSync } from "node:fs";

/** @param {string} path From the project's root. */
export const at = (path) => new URL(`../${path}`, import.meta.url);

/** @type {{ name: string, scenario: object }[]} */
export const reference = readFileSync(at("crates/rulebook/tests/cases/benchmark.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));

/** @type {(name: string, attacks: number | string, strength: number, ap: number, damage: number | string, ...abilities: string[]) => object} */
const blade = (name, attacks, strength, ap, damage, ...abilities) => ({ name, range: "melee", attacks, skill: 3, strength, ap, damage, abilities });

/** @type {(count: number, weapon: object) => object} */
const troops = (count, weapon) => ({ count, toughness: 5, save: 3, wounds: 2, weapons: [weapon] });

/** @type {(wounds: number, weapon: object) => object} */
const leader = (wounds, weapon) => ({ count: 1, character: true, toughness: 5, save: 2, invulnerable: 4, wounds, weapons: [weapon] });

/** @param {number} size */
const led = (size) => ({
  keywords: ["Infantry"],
  models: [
    troops(size - 3, blade("Knives", 3, 4, 0, 1, "Lethal Hits")),
    troops(3, blade("Fist", 3, 8, -2, 2)),
    leader(4, blade("Sword", 5, 5, -2, 2, "Sustained Hits 1")),
    leader(6, blade("Scythe", 5, 9, -2, 3, "Devastating Wounds")),
  ],
});

/** @type {(edition: number, attackers: object[], defender: object) => object} */
const scenario = (edition, attackers, defender) => ({ edition, phase: "fight", attackers, defender });

/** Three weapons of 15 attacks each, into 20 models and two leaders. @param {number} edition */
export function devastating(edition) {
  const weapons = [1, 2, "D3"].map((damage) => blade(`Damage ${damage}`, 3, 5, -1, damage, "Precision", "Sustained Hits D3", "Devastating Wounds"));
  return scenario(edition, [{ models: weapons.map((weapon) => troops(5, weapon)) }], led(20));
}

/** @param {number} edition */
export const sixUnits = (edition) => scenario(edition, Array(6).fill(led(5)), led(20));

/** Two units of ten, each with two leaders. @param {number} edition */
export const twoLed = (edition) => ({ edition, yours: { ...led(10), faction: "death-guard", detachments: ["champions-of-contagion"] }, theirs: { ...led(10), rules: ["afflicted", "rattlejoint-ague"] } });

/** @type {(edition: number, attacks: number, wounds: number) => object} */
export const scaled = (edition, attacks, wounds) =>
  scenario(edition, [{ models: [troops(10, blade("Maul", attacks / 10, 5, -1, "D3", "Sustained Hits 1"))] }], {
    models: [{ count: wounds / 2 - 2, toughness: 5, save: 3, wounds: 2, feel_no_pain: 5 }, leader(4, blade("Sword", 1, 4, 0, 1))],
  });

/** Within every size limit, but far over the work limit. @param {number} edition */
export function hopeless(edition) {
  const weapons = [1, 2, 3, "D3", "D6"].map((damage) => blade(`Damage ${damage}`, 20, 5, -1, damage, "Precision", "Sustained Hits D3", "Devastating Wounds"));
  return scenario(edition, Array(24).fill({ models: weapons.map((weapon) => troops(40, weapon)) }), { models: [{ ...troops(190, weapons[0]), wounds: 30 }, leader(30, weapons[0]), leader(30, weapons[0])] });
}
