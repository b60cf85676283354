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

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...fromGlJs, hulldownProbe: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
