// Two pages and a desktop client in one room of a real relay, which is 150 ms away.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { delayed } from "./delay.js";
import { bareMap, dist, hulldown, open, scratch, target, write } from "./harness.js";

const program = path.join(target, "debug/hulldown");

async function relay(t) {
  const server = spawn(program, ["serve", "--listen", "127.0.0.1:0", "--site", dist]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const { url, cut } = await delayed(t, /http:\S+\d/.exec(line)[0]);
  return { at: `${url}/`, cut };
}

/** The room's clock waits for nobody, so this fight lasts long enough for a slow page, whoever drives. */
const STURDY = `<property name="hp" value="99"/>`;
const SIEGE = bareMap("Siege", `<object id="1" type="player" x="100" y="220"><properties>${STURDY}</properties></object>
<object id="2" type="enemy" x="600" y="120"><properties>${STURDY}<property name="kind" value="heavy"/></properties></object>
<object id="3" type="enemy" x="600" y="320"><properties>${STURDY}<property name="kind" value="gunner"/></properties></object>
<object id="4" type="wall" x="360" y="160" width="32" height="128"/><object id="5" type="barrel" x="480" y="220"/>
<object id="6" type="ending" x="0" y="0"><properties><property name="outcome" value="won"/><property name="after" value="45"/></properties></object>`);

test("two pages and the desktop play the host's level to one checksum, through a reload and a cut", async (t) => {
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
  await host.page.setInputFiles("#files", write("siege.tmx", SIEGE));
  await guest.shows("Siege");
  await host.click("Start");

  await guest.until((report) => report.screen === "playing" && report.ticks > 0);
  const sawMine = host.until((report) => report.mines > 0);
  await guest.press("KeyE");
  await sawMine;
  await guest.page.reload();
  await guest.until((report) => report.title === "Siege" && report.ticks > 60);
  cut();

  const { checksum, seat, outcome } = JSON.parse((await desktop).stdout);
  assert.deepEqual([seat, outcome], [3, "won"]);
  for (const game of [host, guest]) {
    assert.equal((await game.until((report) => report.outcome)).checksum, checksum);
  }
  assert.equal(JSON.parse(hulldown("sim", "siege.tmx", "--replay", "desktop.replay", "--json")).checksum, checksum);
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
