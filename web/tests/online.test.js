// Two pages and a desktop client in one room of a real relay, which is 150 ms away.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { delayed } from "./delay.js";
import { dist, hulldown, open, scratch, target } from "./harness.js";

const program = path.join(target, "debug/hulldown");

async function relay(t) {
  const server = spawn(program, ["serve", "--listen", "127.0.0.1:0", "--site", dist]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const { url, cut } = await delayed(t, /http:\S+\d/.exec(line)[0]);
  return { at: `${url}/`, cut };
}

const place = (report, seat) => report.tanks.find((tank) => tank.seat === seat).tiles;

test("two pages and the desktop play a mission to one checksum, through a reload and a cut", async (t) => {
  const { at, cut } = await relay(t);
  const options = { at, expected: /WebSocket|net::ERR/ };
  const host = await open(t, "", options);
  for (const label of ["Play together", "Invite"]) await host.click(label);
  await host.on("room");
  const link = host.page.url();
  assert.match(link, /\/#room=[0-9A-Z]{10}$/);
  const guest = await open(t, new URL(link).hash, { ...options, hasTouch: true });
  await guest.tap("Ready");
  const desktop = promisify(execFile)(program, ["sim", link, "--bot", "--json", "--record", "desktop.replay"], { cwd: scratch });
  t.after(() => desktop.child.kill());
  await host.shows("Bot");
  for (const label of ["Choose a level", "Missions"]) await host.click(label);
  await host.frames(10);
  await host.press("Enter");
  await host.click("Start");

  // Each drives its own tank, and the other sees it go.
  const start = place(await guest.until((report) => report.screen === "playing" && report.ticks > 0), 1);
  await guest.page.keyboard.down("KeyS");
  await host.until((report, y) => report.tanks.find((tank) => tank.seat === 1)?.tiles[1] > y + 0.3, start[1]);
  await guest.page.keyboard.up("KeyS");
  await guest.page.reload();
  await guest.until((report) => report.ticks > 60 && ["playing", "results"].includes(report.screen));
  cut();

  // In the menu, the bot drives.
  for (const game of [host, guest]) await game.press("Escape");
  const { checksum, seat, outcome } = JSON.parse((await desktop).stdout);
  assert.deepEqual([seat, outcome], [3, "won"]);
  for (const game of [host, guest]) {
    assert.equal((await game.until((report) => report.outcome)).checksum, checksum);
    assert.equal(Object.keys((await game.stored()).missions).length, 1);
  }
  assert.ok(fs.existsSync(path.join(scratch, "desktop.replay")));
  assert.equal(JSON.parse(hulldown("sim", "desktop.replay", "--json")).checksum, checksum);
});

test("a mistyped room says so, and a link to another relay connects nowhere until it is agreed to", async (t) => {
  const { at } = await relay(t);
  const game = await open(t, "#room=012AZ01MNP", { at });
  await game.shows("There is no room with that code.");
  assert.equal(game.page.url(), at);
  const sockets = [];
  game.page.on("websocket", (socket) => sockets.push(socket.url()));
  await game.click("Close");
  await game.page.goto(`${at}#room=012AZ01MNP&relay=http://127.0.0.1:9`);
  await game.on("joining");
  await game.shows("127.0.0.1:9");
  await game.click("Back");
  assert.deepEqual(sockets, []);
});
