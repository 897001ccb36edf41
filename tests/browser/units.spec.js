import { button, checkbox, choose, edit, expect, field, group, offlineReady, outcome, radio, test, unfold, theyHit, youHit } from "../support/fixtures.js";

test("offline, Deathshroud led by a Lord of Contagion meet another faction's unit", async ({ app, host }) => {
  await offlineReady(app);
  await host.stop();
  await app.reload();
  await choose(app, "Your", "deathshorud", /^Deathshroud Terminators Death Guard/);
  await app.getByRole("combobox", { name: "Leader", exact: true }).selectOption({ label: "Lord of Contagion" });
  await choose(app, "Their", "necron warior", /^Necron Warriors/);
  await button(app, "Done").click();
  await expect(button(app, /Deathshroud Terminators ×3 \+ Lord of Contagion/)).toBeVisible();
  await expect(group(app, "Applied automatically")).toContainText("Vector of Disease");
  await expect(app.getByText(/^Not modelled: .*Reanimation Protocols/)).toBeVisible();
  await unfold(app, "Step by step");
  await expect(app.getByRole("table", { name: /Manreaper – sweep/ }).first()).toContainText("Vector of Disease");

  await unfold(app, /^Weapons$/);
  await checkbox(app, "Manreaper – sweep").uncheck();
  await expect(app.getByRole("table", { name: /Manreaper – strike/ }).first()).toBeVisible();
  await edit(app, "Their");
  await expect(button(app, "Deathshroud Terminators Death Guard")).toBeVisible();
});

test("size and weapon counts rebuild the unit, and the edition changes its numbers", async ({ app }) => {
  await choose(app, "Your", "plague marines", /^Plague Marines Death Guard/);
  await button(app, "More: Unit size").click();
  await button(app, "More: Plasma gun").click();
  await expect(group(app, "Boltgun")).toContainText("5");
  await expect(app.getByText("125 points")).toBeVisible();
  await unfold(app, "Step by step");
  await expect(app.getByRole("table", { name: "Plague knives" })).toContainText("S5");
  await radio(app, "10th").check();
  await expect(app.getByRole("table", { name: "Plague knives" })).toContainText("S4");
  await expect(group(app, "Plasma gun")).toContainText("1");
});

test("edits are marked, kept across editions, and can be reset", async ({ app }) => {
  await edit(app, "Their");
  await expect(app.getByText("160 points")).toBeVisible();
  await button(app, "Raise Wounds").click();
  await expect(app.getByText("Edited; was 3")).toBeVisible();
  await expect(button(app, /^Their unit \(edited\)/)).toBeVisible();
  await radio(app, "10th").check();
  await expect(app.getByText("Terminator Squad keeps its 11th-edition numbers.")).toBeVisible();
  await button(app, "Reset edited numbers").click();
  await expect(field(app, "Wounds")).toHaveValue("3");
  await expect(field(app, "Toughness")).toHaveValue("5");
});

test("both sides can be Death Guard, and the detachment decides what is legal", async ({ app }) => {
  await choose(app, "Their", "poxwalkers", /^Poxwalkers/);
  await button(app, "Done").click();
  await unfold(app, "Detachment and second plague");
  await checkbox(app, "Tallyband Summoners (2 DP)").check();
  await checkbox(app, "Contagion Engines (1 DP)").check();
  await expect(checkbox(app, "Virulent Vectorium (3 DP)")).not.toBeChecked();
  await expect(group(app, "Your stratagems").getByRole("checkbox").first()).toHaveAccessibleName("Clutching Corruption");
  const before = await youHit(app).textContent();
  await unfold(app, "Their rules");
  await radio(group(app, "Their Nurgle's Gift"), "Skullsquirm Blight").check();
  await expect(youHit(app)).not.toHaveText(before);
});

test("a pack that cannot be loaded gives a message and changes nothing", async ({ page, host, errors }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.route("**/orks.json", (route) => route.abort());
  await page.goto(host.url);
  await edit(page, "Their");
  await field(page, "Search all units").fill("boyz");
  await button(page, /^Boyz/).click();
  await expect(page.getByText(/Unit data could not be loaded/)).toBeVisible();
  await expect(outcome(page)).toContainText("wipe 44%");
  await expect(page.getByRole("link", { name: "Powered by 40kdc-data" })).toHaveAttribute("href", "https://40kdc.alpacasoft.dev");
  errors.length = 0;
});

test("a casualty comes off the unit, which is then under its Starting Strength", async ({ app }) => {
  const before = await theyHit(app).innerText();
  await edit(app, "Their");
  await button(app, "Remove a casualty").click();
  await expect(app.getByText("4 of 5 models left")).toBeVisible();
  await expect(field(app, "Starting Strength, if more")).toHaveValue("5");
  await expect(theyHit(app)).not.toHaveText(before, { useInnerText: true });
});

test("an edited unit that is replaced can be brought back, until the new one changes", async ({ app }) => {
  await edit(app, "Your");
  await button(app, "Remove a casualty").click();
  await button(app, "Undo").click();
  await expect(app.getByText("2 of 2 models left")).toBeVisible();
  await button(app, "Remove a casualty").click();
  await button(app, "Done").click();
  await choose(app, "Your", "poxw", /^Poxwalkers/);
  await button(app, "Undo").click();
  await expect(app.getByText("1 of 2 models left")).toBeVisible();
  await button(app, "Done").click();
  for (const [typed, name, offers] of [["poxw", /^Poxwalkers/, 1], ["helbr", /^Helbrute/, 0]]) {
    await choose(app, "Your", typed, name);
    await expect(button(app, "Undo")).toHaveCount(offers);
    await button(app, "Done").click();
  }
});
