// One short visit in Firefox, and one in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { firefox, webkit } from "./drivers.js";
import { bareMap, dist, hulldown, root, site, watchTheGame, write } from "./harness.js";

function noteComplaints() {
  window.complaints = [];
  for (const level of ["warn", "error"]) console[level] = (...parts) => window.complaints.push(parts.join(" "));
  addEventListener("error", ({ message }) => window.complaints.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.complaints.push(String(reason)));
}

// WebDriver cannot run a script before the page's own, so these are put into the page.
const page = fs.readFileSync(path.join(dist, "index.html"), "utf8");
write("index.html", page.replace("<title>", () => `<script>(${watchTheGame})(); (${noteComplaints})();</script><title>`));

const FAILURE = `document.querySelector("[data-screen=failed] #message")?.innerText ?? ""`;
const DASH = bareMap("Dash", `<object id="1" type="player" x="200" y="200"/><object id="2" type="exit" x="260" y="0" width="500" height="448"/>`)
  .replace("</properties>", `<property name="objective" value="escape"/>$&`);
const link = hulldown("link", write("dash.tmx", DASH), "--page", site).trim();
const level = path.join(root, "levels/02-short-fuse.tmx");
const recorded = JSON.parse(hulldown("sim", level, "--bot", "--seed=3", "--ticks=600", "--record=bot.replay", "--json"));

for (const [name, start] of [["Firefox", firefox], ["WebKit", webkit]]) {
  test(`in ${name}, a link plays, its win outlasts a reload, and a replay reaches its checksum`, async (t) => {
    const command = await start(t);
    const evaluate = (expression) => command("ExecuteScript", { script: `return ${expression}`, args: [] });
    const key = (type, value) => command("PerformActions", { actions: [{ type: "key", id: "keys", actions: [{ type, value }] }] });
    const until = async (wanted) => {
      for (const end = Date.now() + 120_000; ; await sleep(200)) {
        const now = JSON.parse(await evaluate(`JSON.stringify({ complaints, report: window.report, failure: ${FAILURE} })`));
        assert.deepEqual([now.complaints, now.failure], [[], ""]);
        if (now.report && wanted(now.report)) return now.report;
        assert.ok(Date.now() < end, `never ${wanted}: ${JSON.stringify(now.report)}`);
      }
    };
    /** Holds a key from when the level is on until its results show. */
    const playHolding = async (value) => {
      await until(({ screen, ticks }) => screen === "playing" && ticks > 0);
      await key("keyDown", value);
      const end = await until(({ screen }) => screen === "results");
      await key("keyUp", value);
      return end;
    };

    await command("Navigate", { url: link });
    assert.match((await playHolding("d")).outcome, /Won/);

    await evaluate(`history.replaceState(null, "", location.pathname)`);
    await command("Refresh");
    const { buttons } = await until(({ screen, buttons, age }) => screen === "title" && "Your levels" in buttons && age > 1);
    const [x, y] = buttons["Your levels"].map(Math.round);
    const click = [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await command("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions: click }] });
    await until(({ screen, texts }) => screen === "your-levels" && texts.includes("Dash"));
    const { missions } = JSON.parse(await evaluate(`localStorage.getItem("hulldown.save")`));
    assert.equal(Object.keys(missions).length, 1);

    await command("Navigate", { url: `${site}?replay=bot.replay` });
    const { ticks, checksum, messages } = await playHolding(" ");
    assert.deepEqual({ ticks, checksum, messages }, { ticks: 600, checksum: recorded.checksum, messages: [] });
  });
}
