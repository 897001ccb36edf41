// ./dev bench [engine | page]
const [roller, part] = process.argv.slice(2);
if (part !== "page") await (await import("./engine.js")).run("dist/engine", roller);
if (part !== "engine") await (await import("./page.js")).run(10_000);
