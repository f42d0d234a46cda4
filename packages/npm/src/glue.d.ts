// What wasm-bindgen generates for each build of `crates/sksl-wasm`.

export interface Reply {
  readonly json: string;
  readonly bytes: Uint8Array;
  free(): void;
}

export default function instantiate(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function call(name: string, source: string, options: string, files: Uint8Array): Reply;
/** Replaces the instance with a new one. */
export function __wbg_reset_state(): void;
