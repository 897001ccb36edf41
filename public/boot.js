import init from "./plaguetally.js";

await init();
