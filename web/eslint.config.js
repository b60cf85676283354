import js from "@eslint/js";
import globals from "globals";

const fromGlJs = {
  canvas: "readonly",
  importObject: "readonly",
  gl: "readonly",
  wasm_memory: "writable",
  wasm_exports: "writable",
  blocking_event_loop: "writable", into_sapp_keycode: "writable",
};

const fromIndex = { firstDownloads: "readonly", downloadFailed: "readonly" };

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...fromGlJs, ...fromIndex, hulldownProbe: "readonly" } } },
  { files: ["src/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
