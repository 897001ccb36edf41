// ./dev bench [engine | page]
import * as engine from "./engine.js";
import * as page from "./page.js";

const [roller, part] = process.argv.slice(2);
if (part !== "page") await engine.run(roller);
if (part !== "engine") await page.run(1000);
