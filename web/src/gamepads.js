// Reads the gamepads.

/** As in `src/app/input/pad.rs`. */
const MOST_PADS = 4;
/** Readings in a row at the centre that show an axis to be a stick. A trigger only passes through. */
const STICK_PROOF = 15;

/** Readings in a row at -1 after which an axis that has never rested at the centre is taken for a trigger. */
const TRIGGER_PROOF = 120;

/**
 * What is known of each axis of the pads whose layout is unknown. `centred` and `low` count readings in a row.
 * @type {Map<string, { rest: number, hasMoved: boolean, wasHigh: boolean, centred: number, low: number }>}
 */
const doubtful = new Map();

/**
 * In an unknown layout an axis may be a trigger, or nothing, and rest at one end.
 * Chromium reports exactly 0 until an axis has been near the centre once, so 0 at first proves nothing.
 * @param {Gamepad} pad
 * @param {number} axis
 */
function push(pad, axis) {
  const [value, name] = [pad.axes[axis] ?? 0, `${pad.index} ${pad.id} ${axis}`];
  if (pad.mapping !== "") return value;
  const seen = doubtful.get(name) ?? { rest: value, hasMoved: false, wasHigh: false, centred: 0, low: 0 };
  doubtful.set(name, seen);
  if (seen.centred >= STICK_PROOF) return value;
  seen.hasMoved ||= value !== 0;
  seen.wasHigh ||= value > 0.2;
  seen.centred = seen.hasMoved && Math.abs(value) < 0.2 ? seen.centred + 1 : 0;
  seen.low = value < -0.9 ? seen.low + 1 : 0;
  // A trigger that is let go passes the centre without stopping, and then stays at -1.
  if (seen.low >= (seen.wasHigh ? 1 : TRIGGER_PROOF)) seen.rest = -1;
  return Math.abs(value - seen.rest) < 0.1 ? 0 : value;
}

/** For each pad, four axes and a mask of buttons, as five floats, or -1 for each if it is not there.
 * Throws in a frame that may not use gamepads. */
export function readGamepads() {
  const states = new Float32Array(5 * MOST_PADS).fill(-1);
  [...navigator.getGamepads()].slice(0, MOST_PADS).forEach((pad, slot) => {
    if (!pad) return;
    const buttons = pad.buttons.slice(0, 16).reduce((mask, { pressed }, button) => mask | (Number(pressed) << button), 0);
    states.set([...[0, 1, 2, 3].map((axis) => push(pad, axis)), buttons], 5 * slot);
  });
  return new Uint8Array(states.buffer);
}
