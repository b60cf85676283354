// Starts a wasm program on miniquad's gl.js, with a stencil buffer, which saves the engine a copy.

/** Returns whether the browser has WebGL 2. The first call of `getContext` fixes its attributes. */
export function makeContext() {
  return canvas.getContext("webgl2", { stencil: true, alpha: false, antialias: false }) !== null;
}

/** @param {Promise<Response>} download */
async function bodyOf(download) {
  const response = await download;
  if (!response.ok || !response.body) throw new Error(`the server said ${response.status}`);
  return response.body;
}

/** @param {Promise<Response>} download */
export async function bytesOf(download) {
  return new Uint8Array(await new Response(await bodyOf(download)).arrayBuffer());
}

/**
 * Compiles the program while it arrives.
 * @param {Promise<Response>} download
 * @param {(bytes: number) => void} onProgress
 */
export async function compile(download, onProgress) {
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      onProgress((received += chunk.length));
      onward.enqueue(chunk);
    },
  });
  // The browser insists on this type, which not every host gives.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response((await bodyOf(download)).pipeThrough(counter), { headers }));
}

/** Gives the program an archive, as `src/level/stock/sent.rs` says. @param {Uint8Array} archive */
export function addLevels(archive) {
  const at = wasm_exports.room_for_levels(archive.length);
  new Uint8Array(wasm_memory.buffer).set(archive, at >>> 0);
  if (!wasm_exports.unpack_levels()) throw new Error("the levels are damaged");
}

/**
 * Follow it with `addLevels` and `wasm_exports.main`. Unlike gl.js's own `load`, this fails on a missing import.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.ModuleImports} imports
 */
export async function instantiate(program, imports = {}) {
  const { exports } = await WebAssembly.instantiate(program, { env: { ...importObject.env, ...imports } });
  wasm_exports = /** @type {typeof wasm_exports} */ (exports);
  wasm_memory = wasm_exports.memory;
}
