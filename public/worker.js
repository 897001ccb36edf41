// The worker behind the screens with long searches.
import { answer } from "./answering.js";

self.addEventListener("message", ({ data }) => answer(data, (kind, text) => self.postMessage([kind, text])));
