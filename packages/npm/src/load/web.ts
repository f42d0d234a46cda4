export async function load(file: URL): Promise<WebAssembly.Module> {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`cannot load ${file.href}: status ${String(response.status)}`);
  // Streaming would need a server that knows the type of a `.wasm` file.
  return WebAssembly.compile(await response.arrayBuffer());
}
