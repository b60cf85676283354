// Times rollbacks of ten ticks in the built page, all through the busiest mission. See docs/performance.md.
// Usage: node web/bench/rollback.js, after web/build and cargo build.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { dist, launch, root, target } from "../tests/setting.js";

const MISSION = path.join(root, "levels/12-hull-down.tmx");
const [program, replay] = ["debug/hulldown", "rollback.replay"].map((name) => path.join(target, name));
if (!fs.existsSync(path.join(dist, "licences.txt.br"))) throw new Error("Run web/build first, without quick.");

/** Runs in the page. A report that is answered is followed by a rollback, and then by a report of null. */
function watch() {
  let [ticks, began] = [0, 0];
  window.times = [];
  window.hulldownProbe = (report) => {
    if (report === null) return void window.times.push(performance.now() - began);
    window.isOver = report.screen === "results";
    if (report.screen !== "playing" || report.outcome || report.ticks === ticks) return undefined;
    [ticks, began] = [report.ticks, performance.now()];
    return "roll back";
  };
}

const server = spawn(program, ["serve", "--listen", "127.0.0.1:0", "--site", dist]);
const browser = await launch();
try {
  const site = /http:\S+\d/.exec((await once(server.stdout, "data"))[0])[0];
  const rows = [];
  for (const players of ["1", "4"]) {
    execFileSync(program, ["sim", MISSION, "--bot", "--players", players, "--ticks", "3600", "--record", replay]);
    const page = await browser.newPage({ viewport: { width: 320, height: 180 }, serviceWorkers: "block" });
    await page.route("**/bench.replay", (route) => route.fulfill({ path: replay }));
    await page.addInitScript(watch);
    await page.goto(`${site}/?replay=bench.replay`);
    await page.waitForFunction("window.isOver", null, { timeout: 600_000, polling: 500 });
    const times = (await page.evaluate("times")).sort((a, b) => a - b);
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
    rows.push({ players, rollbacks: times.length, "median ms": at(0.5), "95%": at(0.95), "99%": at(0.99), most: at(1) });
    await page.close();
  }
  console.table(rows);
} finally {
  await browser.close();
  server.kill();
}
