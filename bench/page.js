// Times and weighs the built page in Chromium.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { DIST, serve } from "../tests/support/server.js";
import { at } from "./cases.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {string[]} files */
const kilobytes = (files) => Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(`${DIST}/${file}`), { level: 9 }).length, 0) / 1000);

/** @type {(times: number[], share: number) => number} */
const percentile = (times, share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page */
const settled = (page) => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));

/**
 * Taps the checkboxes in turn. Each time runs from the tap until the page is laid out again, with any answer that
 * the region named Outcome awaits from the worker.
 * @type {(page: Page, selector: string, taps: number, rest?: number) => Promise<number[]>}
 */
const tap = (page, selector, taps, rest = 150) =>
  page.evaluate(async ({ selector, taps, rest }) => {
    const pause = (delay = 0) => new Promise((resume) => setTimeout(resume, delay));
    const times = [];
    for (let count = 0; count < taps; count++) {
      const inputs = [...document.querySelectorAll(selector)].filter((input) => input.checkVisibility());
      await pause(rest);
      const start = performance.now();
      /** @type {HTMLElement} */ (inputs[Math.floor(count / 2) % inputs.length]).click();
      do await pause();
      while (document.querySelector(".outcome [aria-busy=true]"));
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  }, { selector, taps, rest });

/** @param {Page} page */
async function importLists(page) {
  await press(page, "Prepare");
  for (const [whose, file] of [["your", "yours"], ["their", "theirs"]]) {
    await page.getByLabel(`Paste, type or drop ${whose} list`).fill(readFileSync(at(`bench/lists/${file}.txt`), "utf8"));
    await press(page, `Read ${whose} list`);
    await press(page, `Use as ${whose} list`);
  }
  await settled(page);
}

/** @param {Page} page */
async function memory(page) {
  await page.requestGC();
  const session = await page.context().newCDPSession(page);
  const wasm = await page.evaluate(async () => {
    const loader = /** @type {HTMLLinkElement} */ (document.querySelector("link[href$='plaguetally.js']"));
    return (await (await import(loader.href)).default()).memory.buffer.byteLength;
  });
  return `wasm ${(wasm / 1e6).toFixed(1)} MB, JavaScript ${((await session.send("Runtime.getHeapUsage")).usedSize / 1e6).toFixed(1)} MB`;
}

/** @param {number} toggles How many the memory is watched over. */
export async function run(toggles) {
  const [host, browser] = [await serve(), await chromium.launch({ executablePath: process.env.CHROMIUM })];
  const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1280, height: 900 } });
  await page.goto(host.url, { waitUntil: "networkidle" });
  const fetched = host.requests.map((path) => path.slice(new URL(host.url).pathname.length) || "index.html");
  /** @type {Record<string, string>} */
  const figures = {
    "First result, gzipped": `${kilobytes(fetched.filter((file) => !/packs\/|worker|answering/.test(file)))} KB`,
    "The worker that follows it, gzipped": `${kilobytes(fetched.filter((file) => /worker|answering/.test(file)))} KB`,
    "The API's calculator, gzipped": `${kilobytes(["engine/plaguetally.js", "engine/plaguetally_bg.wasm"])} KB`,
  };
  await importLists(page);
  await page.getByText("What holds for each whole army").click();
  for (const attacks of ["Shooting", "Fight", "Both"]) {
    await page.getByRole("radio", { name: attacks, exact: true }).check();
    await settled(page);
    figures[`Army against army, median: ${attacks}`] = `${percentile(await tap(page, ".prepare .hinted input", 12), 0.5)} ms`;
  }
  await press(page, "Calculator");
  await page.setViewportSize({ width: 360, height: 740 });
  const session = await page.context().newCDPSession(page);
  for (const edition of ["11th", "10th"]) {
    for (const phase of ["Fight", "Shooting"]) {
      for (const name of [edition, phase]) await page.getByRole("radio", { name, exact: true }).check();
      await page.locator(".outcome.stale").waitFor({ state: "detached" });
      await tap(page, ".toggle input", 60, 0);
      await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      figures[`A toggle at 4x throttle, 95th percentile: ${edition}, ${phase}`] = `${percentile(await tap(page, ".toggle input", 60), 0.95)} ms`;
      await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    }
  }
  figures["Memory at first"] = await memory(page);
  await tap(page, ".toggle input", toggles, 0);
  figures[`Memory after ${toggles} more toggles`] = await memory(page);
  console.table(figures);
  await Promise.all([browser.close(), host.stop()]);
}
