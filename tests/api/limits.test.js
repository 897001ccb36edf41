// Input that is wrong or too large gets an error that names the cause, and the next call works.
import assert from "node:assert/strict";
import { test } from "node:test";
import { devastating, hopeless, twoLed } from "../../bench/cases.js";
import init, { advise, calculate, fight, focus, odds } from "../../dist/engine/tactics-node.js";

await init();

test("too much work is refused by every call", () => {
  const huge = hopeless(10);
  const pair = { edition: 10, yours: huge.attackers[0], theirs: huge.defender };
  for (const call of [() => calculate(huge), () => focus(huge), () => fight(pair), () => advise({ ...pair, phase: "fight", cp: 2, goal: "wipe" })]) {
    assert.throws(call, { code: "limit", message: /limit/ });
  }
  assert.ok(fight(twoLed(11)).theirs.wiped > 0);
});

test("the worst ordinary case is within every limit", () => {
  for (const edition of [10, 11]) {
    const scenario = devastating(edition);
    assert.ok(focus({ ...scenario, attackers: [...scenario.attackers, twoLed(edition).yours] }).exhaustive);
    assert.deepEqual(advise({ edition, phase: "fight", yours: { ...scenario.attackers[0], detachments: ["virulent-vectorium"] }, theirs: scenario.defender, cp: 2, goal: "damage" }).not_exhaustive, []);
  }
});

test("bad numbers and misspelt fields are named", () => {
  for (const distance of [NaN, -1, 1e300]) assert.throws(() => odds({ edition: 11, roll: "charge", distance }), { path: "distance" });
  assert.throws(() => fight({ ...twoLed(11), plan: { round: 2 } }), { message: /plan\.round: .* did you mean "rounds"/ });
  assert.throws(() => fight({ ...twoLed(11), yours: { models: [] } }), { code: "empty", path: "yours.models" });
  assert.equal(odds({ edition: 11, roll: "charge", distance: 12 }).chance, 1 / 36);
});
