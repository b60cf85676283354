// Serves the built site from a sub-path, opens it in Chromium, and fails on any console complaint.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { PNG } from "pngjs";
import { TYPES, dist, launch, root, target } from "./setting.js";

export { dist, root, target };
/** The folder of dist that has all that the game loads. */
export const release = fs.readdirSync(dist).find((name) => name.startsWith("release-"));
/** What a test writes here is served beside the site. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hulldown-"));

const SUB_PATH = "/games/hull%20down/";
/** Software GL says this of every read of its pixels. */
const DRIVER_CHATTER = /GPU stall due to ReadPixels/;

/** While it `isDown`, the server hangs up on every request. */
export const host = { isDown: false };

const server = http.createServer((request, response) => {
  if (host.isDown) return response.destroy();
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const name = pathname.startsWith(SUB_PATH) ? decodeURIComponent(pathname.replace(/\/$/, "/index.html").slice(SUB_PATH.length)) : "none";
  const file = [scratch, dist, root].map((folder) => path.join(folder, name)).find(fs.existsSync);
  response.writeHead(file ? 200 : 404, {
    "content-type": TYPES[path.extname(name)] ?? "application/octet-stream",
    // A sandboxed frame is of no origin.
    "access-control-allow-origin": "*",
  });
  response.end(file && fs.readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const site = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;

/** Started by the first test that wants it. */
let browser;

after(async () => {
  await (await browser)?.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

export function hulldown(...args) {
  return execFileSync(path.join(target, "debug/hulldown"), args, { cwd: scratch, encoding: "utf8" });
}

export function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  fs.writeFileSync(path.join(scratch, name), content);
  return path.join(scratch, name);
}

/** Runs in the page before the game does, and keeps the latest frame's report in `window.report`. */
export function watchTheGame() {
  window.hulldownProbe = (report) => void (window.report = { ...report, frame: (window.report?.frame ?? 0) + 1 });
  // The kept ground and the pictures of levels last from frame to frame, so drawing those is never skipped.
  const keepers = new WeakSet();
  const { attachShader } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.attachShader = function (program, shader) {
    if (this.getShaderSource(shader).includes("#define KEPT")) keepers.add(program);
    attachShader.call(this, program, shader);
  };
  // Filling pixels in software takes nearly all of a frame, so until a picture is wanted only some frames are drawn.
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...parts) {
      const isKept = keepers.has(this.getParameter(this.CURRENT_PROGRAM));
      if (isKept || window.drawsAll || window.report?.picturesDue || (window.report?.frame ?? 0) % 60 === 0) draw.apply(this, parts);
    };
  }
}

/** `before` may prepare the page. Complaints that match `expected` are let pass. `at` is another server of the site. */
export async function open(test, address = "", { at = site, before, expected = /^$/, ...options } = {}) {
  const context = await (await (browser ??= launch())).newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (line) => ["error", "warning"].includes(line.type()) && complaints.push(line.text()));
  page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(at).origin) || complaints.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints.filter((line) => !expected.test(line) && !DRIVER_CHATTER.test(line)), []);
  });
  await context.addInitScript(watchTheGame);
  await before?.(page);
  await page.goto(at + address);
  return new Game(page);
}

export class Game {
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  /** Waits for a frame whose report satisfies `wanted`, which runs in the page, and returns that report. */
  async until(wanted = () => true, argument = null) {
    const found = this.frame.waitForFunction(`window.report && (${wanted})(report, ${JSON.stringify(argument)}) && report`);
    return (await found.catch(async (error) => {
      throw new Error(`never ${wanted}: ${JSON.stringify(await this.frame.evaluate("window.report"))}`, { cause: error });
    })).jsonValue();
  }

  on(screen) {
    return this.until((report, screen) => report.screen === screen && Object.keys(report.buttons).length > 0, screen);
  }

  async frames(count) {
    const { frame } = await this.until();
    return this.until((report, wanted) => report.frame >= wanted, frame + count);
  }

  async ticks(count) {
    const { ticks } = await this.until();
    return this.until((report, wanted) => report.ticks >= wanted, ticks + count);
  }

  /** From the game's physical pixels to the page's. */
  async onPage([x, y]) {
    const [ratio, box] = [await this.frame.evaluate("devicePixelRatio"), await this.frame.locator("canvas").boundingBox()];
    return [box.x + x / ratio, box.y + y / ratio];
  }

  /** Where a button is, once its panel has stopped sliding and a click is no longer the double of the last. */
  async button(label) {
    const { buttons } = await this.until((report, label) => label in report.buttons && report.age > 0.7, label);
    return this.onPage(buttons[label]);
  }

  async click(label) {
    await this.page.mouse.click(...await this.button(label));
    await this.frames(2);
  }

  async tap(label) {
    await this.page.touchscreen.tap(...await this.button(label));
    await this.frames(2);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    return this.frames(2);
  }

  async picture() {
    await this.frame.evaluate("window.drawsAll = true");
    await this.until((report) => !report.picturesDue);
    await this.frames(2);
    return PNG.sync.read(await this.page.screenshot());
  }

  /** Waits until the tanks and the camera have come to rest, so that a place in the report stays true. */
  async still() {
    const places = ({ tanks }) => String(tanks.flatMap(({ pixel }) => pixel.map(Math.round)));
    for (let [before, now] = [null, await this.until()]; ; [before, now] = [now, await this.ticks(30)]) {
      if (before && places(before) === places(now)) return now;
    }
  }

  shows(words) {
    return this.until((report, words) => report.texts.join(" ").includes(words), words);
  }

  /** What the page says when the game cannot run. */
  async failure() {
    await this.page.waitForSelector("[data-screen=failed] #message");
    return this.page.locator("#message").innerText();
  }

  stored() {
    return this.frame.evaluate(() => JSON.parse(localStorage.getItem("hulldown.save")));
  }
}

export const tank = (report, name) => report.tanks.find((tank) => tank.name === name);

export function countPixels({ width, height, data }, [x, y], reach, matches) {
  let count = 0;
  for (let row = Math.max(0, Math.round(y - reach)); row < Math.min(height, y + reach); row++) {
    for (let column = Math.max(0, Math.round(x - reach)); column < Math.min(width, x + reach); column++) {
      count += matches(...data.subarray(4 * (row * width + column), 4 * (row * width + column) + 3));
    }
  }
  return count;
}

/** A map of bare objects, 24 by 14 tiles of 32 pixels. */
export function bareMap(title, objects) {
  return `<map orientation="orthogonal" width="24" height="14" tilewidth="32" tileheight="32">
<properties><property name="title" value="${title}"/></properties><objectgroup>${objects}</objectgroup></map>`;
}

const STURDY = `<properties><property name="hp" value="99"/></properties>`;

/** Two tanks in the open, which no stray shell can destroy, and a sentry walled off from them. */
export const RANGE = bareMap("Range", `<object id="1" name="lead" type="player" x="200" y="180">${STURDY}</object>
<object id="2" name="wing" type="player" x="200" y="280">${STURDY}</object><object id="3" type="wall" x="640" y="0" width="32" height="448"/>
<object id="4" name="far" type="enemy" x="730" y="224"><properties><property name="kind" value="sentry"/></properties></object>`);
