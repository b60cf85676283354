// Times a first visit at 10 Mbit/s, for web/dist and for an earlier release in turns. See docs/performance.md.
// Usage: npm --prefix web run bench -- [--runs N] [--earlier DIR]

import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { parseArgs } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { TYPES, dist, launch, root, target } from "../tests/setting.js";

const EARLIER = "35eeb3d";
const LINE = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const ENCODINGS = { br: [".br", brotliCompressSync], gzip: [".gz", gzipSync] };

const { values: options } = parseArgs({ options: { runs: { type: "string", default: "7" }, earlier: { type: "string" } } });

/** Builds the earlier release from git, with its own script, unless that has been done. */
function earlierSite() {
  const folder = path.join(target, `release-${EARLIER}`);
  const site = path.join(folder, "web/dist");
  if (fs.existsSync(path.join(site, "index.html"))) return site;
  fs.mkdirSync(folder, { recursive: true });
  execSync("tar -x", { cwd: folder, input: execFileSync("git", ["archive", EARLIER], { cwd: root, maxBuffer: 1 << 28 }) });
  execSync("web/build", { cwd: folder, stdio: "inherit", env: { ...process.env, CARGO_TARGET_DIR: path.join(folder, "target") } });
  return site;
}

/** A host that sends every file compressed: the site's own copy if it has one. */
async function serve(site, encoding) {
  const [ending, compress] = ENCODINGS[encoding];
  const bodies = new Map();
  for (const name of fs.readdirSync(site, { recursive: true })) {
    const file = path.join(site, name);
    if (/\.(br|gz)$/.test(name) || fs.statSync(file).isDirectory()) continue;
    bodies.set(`/${name}`, fs.existsSync(file + ending) ? fs.readFileSync(file + ending) : compress(fs.readFileSync(file)));
  }
  const server = http.createServer(({ url }, response) => {
    const name = url === "/" ? "/index.html" : url;
    if (!bodies.has(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-encoding": encoding, "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(bodies.get(name));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Runs in the page. Once the title is drawn, it taps Enter on every frame until the next screen is. */
function watch() {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const drawn = () => {
    // Reading a pixel waits for the drawing to finish.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };
  const screen = () => document.body?.dataset.screen ?? "loading";
  window.times = new Promise((resolve) => {
    new MutationObserver(() => screen() !== "loading" && resolve()).observe(document, { subtree: true, attributeFilter: ["data-screen"] });
  }).then(async () => {
    const title = drawn();
    while (screen() === "title") {
      for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter", bubbles: true }));
      await nextFrame();
    }
    if (screen() === "failed") throw new Error(document.getElementById("message").textContent);
    return { title, mission: drawn() };
  });
}

/** Each visit has a browser of its own, which has no file, compiled code or shader from the one before. */
async function visit(address) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", LINE);
    await page.addInitScript(watch);
    await page.goto(address, { waitUntil: "commit" });
    return await page.evaluate("times");
  } finally {
    await browser.close();
  }
}

const sites = { [EARLIER]: options.earlier ?? earlierSite(), "This one": dist };
if (!fs.existsSync(path.join(dist, "licences.txt.br"))) throw new Error("Run web/build first, without quick.");
const rows = [];
for (const encoding of Object.keys(ENCODINGS)) {
  for (const [name, site] of Object.entries(sites)) rows.push({ name, encoding, address: await serve(site, encoding), times: [] });
}
for (let run = 0; run < Number(options.runs); run++) {
  for (const row of run % 2 ? rows.toReversed() : rows) row.times.push(await visit(row.address));
}

console.log("| Release | Sent with | Title, ms: median (least to most) | First mission, ms |\n|---|---|--:|--:|");
for (const { name, encoding, times } of rows) {
  const summary = (moment) => {
    const sorted = times.map((time) => Math.round(time[moment])).sort((a, b) => a - b);
    return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
  };
  console.log(`| ${name} | ${encoding} | ${summary("title")} | ${summary("mission")} |`);
}
