// Node.js cannot fetch a file, so here `init()` reads the wasm from disk.
import { readFile } from "node:fs/promises";
import load from "./tactics.js";

export * from "./tactics.js";

/** @param {Parameters<typeof load>[0]} [options] */
export default async function init(options) {
  return load(options ?? { module_or_path: await readFile(new URL("tactics_bg.wasm", import.meta.url)) });
}
