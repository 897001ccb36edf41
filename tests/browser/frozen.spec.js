// What released versions showed, the page still shows. Never edit the files of tests/frozen.
import { button, expect, figures, frozen, outcome, stored, tab, test } from "../support/fixtures.js";

const shown = (page) => figures(page.locator(".section.open, .prepare")).or(page.locator("main:not(:has(.section.open)) .strike b"));

for (const version of ["v1", "v2"]) {
  test(`${version} links from every screen show their figures`, async ({ page, host }) => {
    test.slow();
    for (const { name, link, figures: expected } of frozen(`links-${version}.jsonl`).trim().split("\n").map((line) => JSON.parse(line))) {
      await page.goto("about:blank");
      await page.goto(`${host.url}#${link}`);
      // No link holds the stock targets, so their figure follows today's unit data.
      await expect.soft(shown(page), name).toHaveText(name.endsWith("stock targets") ? [/^\d+ pts$/] : expected);
    }
  });

  test(`a ${version} device opens with its matchup, lists and saves`, async ({ page, host }) => {
    const device = JSON.parse(frozen(`device-${version}.json`));
    await page.addInitScript((storage) => Object.assign(localStorage, storage), device.storage);
    await page.goto(host.url);
    await expect(outcome(page).locator("b")).toHaveText(device.figures);
    await tab(page, "Prepare");
    await expect(figures(page)).toHaveCount(2);
    expect(await page.locator(".heat button").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel))).toEqual(device.cells);
    await button(page, "Saved").click();
    await expect(button(page, /^Delete: /)).toHaveCount(Object.keys(device.storage).filter((key) => key.includes(".saved.")).length);
    expect(await stored(page)).toEqual(device.storage);
  });
}
