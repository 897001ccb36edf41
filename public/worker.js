// The worker behind the long searches and the list reader.
import { answer } from "./answering.js";

self.addEventListener("message", ({ data }) => answer(data, (kind, text) => self.postMessage([kind, text])));
