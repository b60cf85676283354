// What miniquad's gl.js puts in the global scope, as far as the page uses it.
declare const canvas: HTMLCanvasElement;
declare const importObject: { env: WebAssembly.ModuleImports };
declare var gl: WebGL2RenderingContext;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: {
  memory: WebAssembly.Memory;
  main(): void;
  room_for_levels(length: number): number;
  unpack_levels(): number;
  frame(): void;
  focus(hasFocus: boolean): void;
  resize(width: number, height: number): void;
};
declare var into_sapp_keycode: (code: string) => number | undefined;
declare var blocking_event_loop: boolean;

// From index.html.
declare const firstDownloads: [program: Promise<Response>, titleLevels: Promise<Response>];
declare function downloadFailed(why: string): void;

/** Defined only by the browser tests: takes a report of each frame. */
declare var hulldownProbe: ((report: unknown) => string | undefined) | undefined;

/** Only Chromium has it. */
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
