// dist/engine as an npm package, installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import Ajv from "ajv";
import { examples } from "../support/docs.js";

const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "plaguetally-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
const installed = (file) => join(folder, "node_modules/plaguetally", file);
after(() => rmSync(folder, { recursive: true }));

writeFileSync(join(folder, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", project("dist/engine"))}`);

test("the manual's examples print what they say", () => {
  for (const example of examples("api.md", "js")) {
    writeFileSync(join(folder, "example.js"), example);
    assert.equal(run(process.execPath, "example.js"), [...example.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]).join("\n"));
  }
});

test("the types accept the examples and refuse a mistake", () => {
  const check = (source) => {
    writeFileSync(join(folder, "example.ts"), source);
    return run(project("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "example.ts");
  };
  const sources = examples("api.md", "js");
  for (const source of sources) assert.equal(check(source), "");
  assert.throws(() => check(sources[0].replace("edition: 10", "edition: 9")), { stdout: /'9' is not assignable/ });
});

test("the schemas describe real scenarios and results", async () => {
  const { default: init, calculate } = await import(pathToFileURL(installed("node.js")));
  await init();
  const [isScenario, isResult] = ["scenario", "result"].map((name) => new Ajv({ allowUnionTypes: true }).compile(JSON.parse(readFileSync(installed(`${name}.schema.json`)))));
  for (const line of readFileSync(project("crates/rulebook/tests/cases/mixed.jsonl"), "utf8").trim().split("\n")) {
    const { scenario } = JSON.parse(line);
    assert.ok(isScenario(scenario), JSON.stringify(isScenario.errors));
    assert.ok(isResult(calculate({ ...scenario, explain: true })), JSON.stringify(isResult.errors));
    assert.ok(!isScenario({ ...scenario, phase: "psychic" }));
  }
});
