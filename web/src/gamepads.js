// Reads every connected gamepad as one.

/** Four axes and a mask of buttons, as five floats. Throws in a frame that may not use gamepads. */
export function readGamepads() {
  const state = new Float32Array(5);
  for (const pad of navigator.getGamepads()) {
    pad?.axes.slice(0, 4).forEach((push, axis) => {
      if (Math.abs(push) > Math.abs(state[axis])) state[axis] = push;
    });
    pad?.buttons.slice(0, 16).forEach(({ pressed }, button) => {
      if (pressed) state[4] |= 1 << button;
    });
  }
  return new Uint8Array(state.buffer);
}
