// Starts a wasm program on miniquad's gl.js, with a stencil buffer, which saves the engine a copy.

/** Returns whether the browser has WebGL 2. The first call of `getContext` fixes its attributes. */
export function makeContext() {
  return canvas.getContext("webgl2", { stencil: true, alpha: false, antialias: false }) !== null;
}

/**
 * Compiles the program while it arrives.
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
  // The browser insists on this type, which not every host gives.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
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
