// Stands in for a loader that wasm-bindgen writes for crates/worker.
export default function init(): Promise<unknown>;
export function answer(request: string, host: object, upload?: Uint8Array): string;
