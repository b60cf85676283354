// The installed game: with no network, and across releases.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { dist, host, open, release, scratch, write } from "./harness.js";

const NEWER = "release-newer";
const NO_NETWORK = /ERR_(EMPTY_RESPONSE|CONNECTION_RESET|FAILED)|when fetching the script/;

/** Copies the site to a folder of the host, as the release of that name, over whatever was there. */
function publish(folder, name) {
  fs.rmSync(path.join(scratch, folder), { recursive: true, force: true });
  for (const file of fs.readdirSync(dist, { recursive: true })) {
    if (file === release || /\.(br|gz)$/.test(file)) continue;
    const content = fs.readFileSync(path.join(dist, file));
    const namesIt = ["index.html", "service-worker.js"].includes(file);
    write(path.join(folder, file.replace(release, name)), namesIt ? String(content).replaceAll(release, name) : content);
  }
}

/** The releases that the page's files came from. */
const releasesUsed = (game) => game.page.evaluate(() => [
  ...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => /release-\w+/.exec(name) ?? [])),
]);

/** Waits until the browser keeps just this release for the page's folder, and will answer with it. */
async function untilKept(game, name) {
  const isKept = async (name) => {
    const { active, installing, waiting, scope } = await navigator.serviceWorker.ready;
    const kept = (await caches.keys()).filter((cache) => cache.includes(`${scope} `));
    return active.state === "activated" && !installing && !waiting && kept.length === 1 && kept[0].endsWith(name);
  };
  for (const end = Date.now() + 90_000; !await game.page.evaluate(isKept, name); await game.frames(5)) {
    assert.ok(Date.now() < end, `${name} was never kept`);
  }
}

async function visit(t, folder, expected = NO_NETWORK) {
  t.after(() => (host.isDown = false));
  publish(folder, release);
  const game = await open(t, `${folder}/`, { expected });
  await game.on("title");
  await untilKept(game, release);
  return game;
}

async function reload(game) {
  await game.page.reload();
  await game.on("title");
  return releasesUsed(game);
}

async function drive(game) {
  while ((await game.press("Enter")).screen !== "playing") await game.frames(10);
  return game.ticks(5);
}

test("it can be installed, and after one visit it plays with no network, from a link too", async (t) => {
  const game = await visit(t, "once");
  const devtools = await game.page.context().newCDPSession(game.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's browser is always a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const { manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([manifest.startUrl, manifest.scope], [game.page.url(), game.page.url()]);

  await devtools.send("Network.clearBrowserCache");
  host.isDown = true;
  await reload(game);
  assert.equal((await drive(game)).title, "Roll Out");
  await game.page.goto(`${game.page.url()}index.html?from=chat#run=7`);
  await game.until((report) => report.screen !== "title");
});

test("a new release leaves a game alone, comes whole at the next reload, and is then the one that is kept", async (t) => {
  const game = await visit(t, "newer");
  await reload(game);
  await drive(game);
  await game.page.evaluate("window.isTheSamePage = true");
  publish("newer", NEWER);
  await game.page.evaluate(async () => void await (await navigator.serviceWorker.ready).update());
  await untilKept(game, NEWER);
  assert.equal((await game.ticks(5)).screen, "playing");
  assert.deepEqual([await game.page.evaluate("window.isTheSamePage"), await releasesUsed(game)], [true, [release]]);
  host.isDown = true;
  assert.deepEqual(await reload(game), [NEWER]);
});

test("one reload is enough to get a release that the browser has not heard of", async (t) => {
  const game = await visit(t, "reloaded");
  publish("reloaded", NEWER);
  assert.deepEqual(await reload(game), [NEWER]);
});

test("a release that is half uploaded is neither played nor kept", async (t) => {
  const game = await visit(t, "half", /ERR_|integrity|when fetching the script/);
  publish("half", NEWER);
  fs.truncateSync(path.join(scratch, "half", NEWER, "hulldown.wasm"), 100_000);
  assert.deepEqual(await reload(game), [release]);
  await game.page.evaluate(async () => void await (await navigator.serviceWorker.ready).update());
  await untilKept(game, release);
  host.isDown = true;
  assert.deepEqual(await reload(game), [release]);
});

test("with no service worker, as on plain http, it plays, and a reload gets the new release", async (t) => {
  publish("plain", release);
  const before = (page) => page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const game = await open(t, "plain/", { before });
  await game.on("title");
  await drive(game);
  publish("plain", NEWER);
  assert.deepEqual(await reload(game), [NEWER]);
});
