// Stands in for the loaders that wasm-bindgen writes beside these sources in a build.
export default function init(options?: { module_or_path: unknown }): Promise<unknown>;
