// The built JavaScript API, as another program would call it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { calculate } from "../../dist/engine/plaguetally.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
await init({ module_or_path: read("dist/engine/plaguetally_bg.wasm") });
const cases = ["named", "mixed", "benchmark"].flatMap((name) => `${read(`crates/rulebook/tests/cases/${name}.jsonl`)}`.trim().split("\n").map(JSON.parse));
const sample = () => structuredClone(cases[0].scenario);

test("the reference cases hold in WebAssembly", () => {
  for (const { name, scenario, expected } of cases) {
    const result = calculate(scenario);
    expected.wounds_lost.forEach((chance, k) => assert.ok(Math.abs((result.wounds_lost[k] ?? 0) - chance) < 1e-12, name));
  }
});

test("the result is made of plain objects and arrays", () => {
  const result = calculate({ ...sample(), explain: true, end_states: true });
  assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
});

test("an error carries its code and path, and the next call works", () => {
  for (const bad of [NaN, Infinity, -1, 1e300, "4", [], {}]) {
    const scenario = sample();
    scenario.defender.models[0].invulnerable = bad;
    assert.throws(() => calculate(scenario), (error) => error instanceof Error && error.path === "defender.models[0].invulnerable" && Boolean(error.code));
  }
  const cycle = sample();
  cycle.defender.self = cycle;
  for (const bad of [undefined, null, 3, "text", [], cycle, { ...sample(), edition: 10n }]) {
    assert.throws(() => calculate(bad), { code: "invalid-value", message: /plain object/ });
  }
  assert.equal(calculate(sample()).warnings.length, 0);
});

test("null and undefined read as an omitted optional field", () => {
  const scenario = sample();
  Object.assign(scenario.defender.models[0], { invulnerable: null, feel_no_pain: undefined });
  assert.deepEqual(calculate(scenario), calculate(sample()));
});

test("a whole definition works where an id does, and a mistake in it is named", () => {
  const withRule = (rule) => ({ ...sample(), defender: { ...sample().defender, rules: [rule] } });
  const tough = { id: "tough", name: "Tough", does: [{ defence: { toughness: 2 } }] };
  assert.deepEqual(calculate(withRule(tough)).wounds_lost, calculate(withRule("grotesque-fortitude")).wounds_lost);
  assert.notDeepEqual(calculate(withRule(tough)).wounds_lost, calculate(withRule({ ...tough, does: [] })).wounds_lost);
  assert.throws(() => calculate(withRule({ ...tough, does: [{ defence: { toughnes: 2 } }] })), { code: "unknown-field", path: /^defender\.rules\[0\]\.does\[0\]\.defence/ });
});
