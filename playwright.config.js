import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  use: {
    viewport: { width: 360, height: 740 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
