// Times the built JavaScript API, conversion included.
import { readFileSync } from "node:fs";

const at = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url);
const engine = await import(at("dist/engine/plaguetally.js").href);
await engine.default({ module_or_path: readFileSync(at("dist/engine/plaguetally_bg.wasm")) });

/**
 * Milliseconds a call in the fastest of many short batches, which noise disturbs least.
 * @param {() => unknown} work
 */
function time(work) {
  const batches = Array.from({ length: 30 }, () => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < 20; calls++) work();
    return (performance.now() - start) / calls;
  });
  return Math.min(...batches);
}

for (const line of readFileSync(at("crates/rules/tests/cases/benchmark.jsonl"), "utf8").trim().split("\n")) {
  const { name, scenario } = JSON.parse(line);
  console.log(`${name}: ${time(() => engine.calculate(scenario)).toFixed(3)} ms`);
}
