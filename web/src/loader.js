// Starts a wasm program on miniquad's gl.js, with a stencil buffer, which saves the engine a copy.

/** Returns whether the browser has WebGL 2. The first call of `getContext` fixes its attributes. */
export function makeContext() {
  return canvas.getContext("webgl2", { stencil: true, alpha: false, antialias: false }) !== null;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress
 */
export async function download(url, onProgress) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server said ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      onProgress((received += chunk.length));
      onward.enqueue(chunk);
    },
  });
  return WebAssembly.compile(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * Returns the game that is inside `web/wrapper`.
 * @param {WebAssembly.Module} wrapper
 */
export async function unpack(wrapper) {
  const packed = new Uint8Array(WebAssembly.Module.customSections(wrapper, "game")[0]);
  let game = new ArrayBuffer();
  /** @type {Record<string, (at: number, length: number) => void>} */
  const imports = {
    give_packed: (at) => new Uint8Array(memory.buffer).set(packed, at),
    take_game: (at, length) => void (game = memory.buffer.slice(at, at + length)),
  };
  const { exports } = await WebAssembly.instantiate(wrapper, { wrapper: imports });
  const { memory, unpack } = /** @type {{ memory: WebAssembly.Memory, unpack(length: number): void }} */ (exports);
  unpack(packed.length);
  return WebAssembly.compile(game);
}

/**
 * Unlike gl.js's own `load`, this fails on a missing import.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.ModuleImports} imports
 */
export async function start(program, imports = {}) {
  const { exports } = await WebAssembly.instantiate(program, { env: { ...importObject.env, ...imports } });
  wasm_exports = /** @type {typeof wasm_exports} */ (exports);
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
}
