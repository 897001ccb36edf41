// Stands in for the loader that wasm-bindgen writes for crates/worker.
export default function init(): Promise<unknown>;
export function answer(request: string, upload: Uint8Array, host: object): string;
