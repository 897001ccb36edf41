import { readdirSync } from "node:fs";
import { DIST } from "../support/server.js";
import { button, checkbox, expect, field, outcome, radio, screen, test, theyHit } from "../support/fixtures.js";

const figures = (page) => outcome(page).locator(".value");
const select = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("the whole fight follows who charges, and for how long", async ({ app }) => {
  const wipe = await theyHit(app).locator("b").last().innerText();
  await screen(app, "Fight");
  await expect(app.getByText("You strike first.")).toBeVisible();
  await expect(figures(app).nth(1)).not.toHaveText(wipe);
  await select(app, "It starts with", "They charge");
  await expect(app.getByText("They strike first.")).toBeVisible();
  await expect(figures(app).nth(1)).toHaveText(wipe);
  await field(app, "Rounds").fill("5");
  await expect(app.getByRole("table", { name: "Wiped out by each round" }).getByRole("row")).toHaveCount(6);
});

test("one tap applies the adviser's choice to the main screen", async ({ app }) => {
  await screen(app, "Adviser");
  await select(app, "Goal", "Survive");
  await button(app, "Apply: Disgustingly Resilient (2 CP)").click();
  await expect(button(app, "Applied: Disgustingly Resilient (2 CP)")).toBeVisible();
  await field(app, "Command Points").fill("0");
  await expect(app.getByText("Nothing is worth buying")).toBeVisible();
  await screen(app, "Matchup");
  await expect(checkbox(app, "Disgustingly Resilient")).toBeChecked();
});

test("focus fire takes more units, and puts the shooters first", async ({ app }) => {
  await screen(app, "Focus");
  await field(app, "Search all units").fill("plagueburst");
  await button(app, /^Plagueburst Crawler/).click();
  await button(app, "Shoot instead: Plagueburst Crawler").click();
  await expect(app.getByRole("table", { name: /^Into/ }).getByRole("rowheader")).toHaveText(["1. Plagueburst Crawler shoots", "2. Chaos Spawn ×2 fights"]);
});

test("table odds count a charge in both editions, and set Afflicted from a distance", async ({ app }) => {
  await screen(app, "Odds");
  await field(app, "Gap in inches, rounded up").fill("8");
  await expect(figures(app)).toHaveText(["42%", "8+"]);
  await radio(app, "10th").check();
  await expect(figures(app)).toHaveText(["58%", "7+"]);
  await select(app, "Roll", "Contagion Range");
  await field(app, "Inches to your nearest model").fill("4");
  await button(app, "Apply: Not Afflicted").click();
  await expect(button(app, "Applied: Not Afflicted")).toBeVisible();
  await screen(app, "Matchup");
  await expect(checkbox(app, "Afflicted")).not.toBeChecked();
});

test("a long search shows its progress, leaves the page working, and can be cancelled", async ({ page: app, host }) => {
  // This worker never finishes a whole-fight search, however fast the machine is.
  host.pages[`r/${readdirSync(`${DIST}/r`)[0]}/worker.js`] = `import { answer } from "./answering.js";
    onmessage = ({ data }) => answer(data, (kind, text) => {
      while (kind === "answer" && data.request.includes('"adviser.whole",1'));
      postMessage([kind, text]);
    });`;
  await app.goto(host.url);
  await screen(app, "Adviser");
  await checkbox(app, "Judge by the whole fight").check();
  await field(app, "Rounds").fill("2");
  await expect(outcome(app)).toContainText(/Working: \d+%/);
  await button(app, "Cancel").click();
  await expect(outcome(app)).toContainText("Cancelled.");
  await checkbox(app, "Judge by the whole fight").uncheck();
  await expect(outcome(app)).toHaveAttribute("aria-busy", "false");
});

for (const name of ["Fight", "Adviser", "Focus", "Odds"]) {
  test(`a link and an embed carry the ${name} screen`, async ({ app, browser, host }) => {
    await checkbox(app, "Afflicted").uncheck();
    await screen(app, name);
    if (name === "Fight") await field(app, "Rounds").fill("3");
    await expect(outcome(app)).toHaveAttribute("aria-busy", "false");
    const [shown, { hash }] = [await figures(app).allInnerTexts(), new URL(app.url())];
    expect(shown.length).toBeGreaterThan(1);
    const other = await browser.newPage();
    for (const query of ["", "?embed"]) {
      await other.goto(host.url + query + hash);
      await expect(figures(other)).toHaveText(shown);
    }
    await other.close();
  });
}

test("a bad field marks the fight as stale, and the summary is the fight's", async ({ app }) => {
  await screen(app, "Fight");
  await field(app, "Rounds").fill("9");
  await expect(outcome(app)).toContainText("Stale");
  await field(app, "Rounds").fill("2");
  await expect(app.getByRole("table", { name: "Wiped out by each round" })).toBeVisible();
  await expect(outcome(app)).not.toContainText("Stale");
  const wipe = await figures(app).nth(1).innerText();
  await button(app, "Share").click();
  await expect(field(app, "Summary")).toHaveValue(new RegExp(`Fight tab.*They wipe you: ${wipe}`));
});

test("Back returns to the last tab, and keeps what was set since", async ({ app }) => {
  await screen(app, "Fight");
  await checkbox(app, "Disgustingly Resilient (2 CP)").check();
  await app.goBack();
  await expect(checkbox(app, "Disgustingly Resilient")).toBeChecked();
  await checkbox(app, "Afflicted").uncheck();
  await app.goForward();
  await expect(field(app, "Rounds")).toBeVisible();
  await expect(checkbox(app, "Afflicted")).not.toBeChecked();
  await app.reload();
  await expect(field(app, "Rounds")).toBeVisible();
  await expect(checkbox(app, "Afflicted")).not.toBeChecked();
});
