import { readFileSync } from "node:fs";
import { button, checkbox, expect, field, importList, offlineReady, outcome, sampleList, screen, stored, test, unfold, youHit } from "../support/fixtures.js";

const THEIRS = "Necrons\n10 necron warriors\nDoomsday Ark";

test("offline, two lists give a heat map whose cells open their matchups", async ({ app, host }) => {
  await offlineReady(app);
  await host.stop();
  await importList(app, "your", sampleList("app-11.txt"));
  await importList(app, "their", THEIRS);
  const cell = button(app, /Plague Marines ×5 against Necron Warriors ×10$/);
  const afflicted = await cell.innerText();
  await checkbox(app, "Afflicted").uncheck();
  await expect(cell).not.toHaveText(afflicted);
  await expect(app.getByRole("heading", { name: "Best answers to Necron Warriors ×10" })).toBeVisible();
  await app.reload();
  await button(app, /Lord of Contagion against Doomsday Ark$/).click();
  await expect(youHit(app)).toBeVisible();
  await expect(button(app, /^Their unit/)).toContainText("Doomsday Ark");
  await expect(checkbox(app, "Furnace of Plagues")).toBeChecked();
});

test("the review names what it did not understand, and takes a correction", async ({ page: app, host }) => {
  await app.goto(host.url);
  await screen(app, "Armies");
  await field(app, "Paste, type or drop your list").fill("Death Guard\n10 plague marines\nPBC\n<img src=x onerror=alert(1)>");
  await button(app, "Read your list").click();
  await expect(app.getByText("“PBC” (line 3) is not understood")).toBeVisible();
  await expect(app.getByText("The list does not show its edition, so 11th is used.")).toBeVisible();
  await app.getByRole("combobox", { name: "“PBC” (line 3)" }).selectOption("Plagueburst Crawler");
  await expect(outcome(app).locator(".value").first()).toHaveText("2");
  await expect(app.locator("main img")).toHaveCount(0);
  for (const name of ["Matchup", "Armies"]) await screen(app, name);
  await expect(outcome(app).locator(".value").first()).toHaveText("2");
  await button(app, "Discard").click();
  await expect(field(app, "Paste, type or drop your list")).toHaveValue(/PBC/);
});

test("a file can be opened or dropped, and a refused one leaves the saved lists alone", async ({ app }) => {
  const open = async (whose, buffer) => {
    const chooser = app.waitForEvent("filechooser");
    await button(app, `Open ${whose} file`).click();
    await (await chooser).setFiles({ name: "list", mimeType: "text/plain", buffer });
  };
  await screen(app, "Armies");
  await open("your", Buffer.from(`\ufeff${sampleList("roster.ros")}`, "utf16le"));
  await button(app, "Use as your list").click();
  await expect(app.getByText("Yours: Rust & Ruin, 505 pts")).toBeVisible();
  const before = await stored(app);
  await open("their", Buffer.alloc(10_000_001, "a"));
  await expect(app.getByText("The file is over the limit of 10 MB.")).toBeVisible();
  await button(app, "Discard").click();
  expect(await stored(app)).toEqual(before);
  const dataTransfer = await app.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "list.txt"));
    return transfer;
  }, THEIRS);
  await field(app, "Paste, type or drop their list").dispatchEvent("drop", { dataTransfer });
  await expect(button(app, "Use as their list")).toBeVisible();
});

test("the CSV has both directions", async ({ app }) => {
  await importList(app, "your", "Mortarion");
  await importList(app, "their", THEIRS);
  const download = app.waitForEvent("download");
  await button(app, "Export as CSV").click();
  const rows = readFileSync(await (await download).path(), "utf8").trim().split("\r\n");
  expect(rows).toHaveLength(5);
  expect(rows[4]).toMatch(/^"They hit you","Doomsday Ark","Mortarion",0\.\d{4},/);
});

test.describe("without the offline cache", () => {
  test.use({ serviceWorkers: "block" });

  test("the list reader is fetched only for an import", async ({ app, host }) => {
    const isFetched = () => host.requests.some((path) => path.endsWith("reader_bg.wasm"));
    await screen(app, "Armies");
    expect(isFetched()).toBe(false);
    await importList(app, "your", "Mortarion");
    expect(isFetched()).toBe(true);
  });
});

test("a list without a detachment does not take the page's", async ({ app }) => {
  await importList(app, "your", "Death Guard\n10 plague marines");
  await screen(app, "Matchup");
  await unfold(app, "Detachment and second plague");
  await expect(checkbox(app, "Virulent Vectorium (3 DP)")).not.toBeChecked();
});
