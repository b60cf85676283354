// Two and four people, on gamepads that stand in at `getGamepads`.

import assert from "node:assert/strict";
import test from "node:test";
import { bareMap, open, write } from "./harness.js";

const [A, RIGHT_TRIGGER] = [0, 7];
const property = (name, value) => `<property name="${name}" value="${value}"/>`;
const level = (objective, objects) => bareMap("Together", objects)
  .replace("<properties>", `$&${property("objective", objective)}${property("briefing", "Join in.")}`);
const player = ([x, y], id) => `<object id="${id + 1}" type="player" x="${x}" y="${y}"><properties>${property("hp", 1)}</properties></object>`;

write("convoy.tmx", level("escape", `${[[200, 140], [200, 300]].map(player).join("")}<object id="9" type="exit" x="400" y="0" width="368" height="448"/>`));
write("arena.tmx", level("versus", [[330, 170], [440, 280], [440, 170], [330, 280]].map(player).join("")));

function plugIn() {
  window.pads = [0, 1, 2, 3].map((index) => ({ index, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) }));
  navigator.getGamepads = () => window.pads;
}

async function press(game, pad, button) {
  for (const pressed of [true, false]) {
    await game.page.evaluate(`pads[${pad}].buttons[${button}].pressed = ${pressed}`);
    await game.frames(2);
  }
}

/** The mouse opens the lobby, each pad joins with one press, and the mouse gives up its seat after the first. */
async function start(t, map, people) {
  const game = await open(t, `?level=${map}`, { viewport: { width: 480, height: 270 }, before: (page) => page.addInitScript(plugIn) });
  await game.click("1 player");
  await press(game, 0, A);
  await game.click("Free seat 1");
  for (let pad = 1; pad < people; pad++) await press(game, pad, A);
  await game.shows(`Player ${people} Gamepad ${people}`);
  await game.click("Start");
  await game.on("playing");
  return game;
}

for (const people of [2, 4]) {
  test(`${people} win a mission together, though one pad drops out on the way`, async (t) => {
    const game = await start(t, "convoy.tmx", people);
    await game.page.evaluate("[window.pulled, pads[1]] = [pads[1], null]");
    await game.shows("Player 2 has no gamepad");
    await game.page.evaluate("pads[1] = pulled");
    await game.on("paused");
    await press(game, 1, A);
    assert.equal((await game.on("playing")).tanks.filter(({ seat }) => seat !== null).length, people);
    await game.page.evaluate(() => window.pads.forEach((pad) => (pad.axes[0] = 1)));
    await game.shows("Mission complete");
  });

  test(`${people} play a whole match, and have a rematch on one press`, async (t) => {
    const game = await start(t, "arena.tmx", people);
    // Only the last of them fights: each frame, they aim at the nearest rival.
    await game.page.evaluate(([last, trigger]) => {
      const probe = window.hulldownProbe;
      window.hulldownProbe = (report) => {
        const own = report.tanks.find(({ seat }) => seat === last);
        const offsets = report.tanks.filter((tank) => own && tank !== own).map(({ tiles }) => tiles.map((part, axis) => part - own.tiles[axis]));
        const [nearest] = offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
        window.pads[last].axes = [0, 0, ...nearest?.map((part) => part / Math.hypot(...nearest)) ?? [0, 0]];
        window.pads[last].buttons[trigger].pressed = Boolean(nearest) && report.screen === "playing";
        probe(report);
      };
    }, [people - 1, RIGHT_TRIGGER]);
    for (let score = 1; score <= 5; score++) await game.until((report, score) => Math.max(...report.scores) >= score, score);
    await game.shows(`Player ${people} wins!`);
    await game.button("Rematch");
    await press(game, 0, A);
    await game.until((report) => report.screen === "playing" && Math.max(...report.scores) < 5);
  });
}
