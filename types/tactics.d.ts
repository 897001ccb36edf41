// Stands in for the loader that wasm-bindgen writes for the API's second module.
export { default } from "./plaguetally.js";
