// Starts Firefox and WebKit on the display, each with an empty profile, and gives them WebDriver's commands.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "./harness.js";

const LOOPBACK = "127.0.0.1";

/** Tries until it succeeds, since a browser that is starting does not listen yet. */
async function patiently(attempt) {
  for (const end = Date.now() + 120_000; ; await sleep(250)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A port that hangs up on every caller. */
async function deadEnd() {
  const server = net.createServer((socket) => socket.destroy()).unref();
  await once(server.listen(0, LOOPBACK), "listening");
  return server;
}

/** The program, and whatever it starts, ends with the test. */
async function start(test, home, program, options) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^XDG_|_proxy$/i.test(name)));
  const child = spawn(program, options, { env: { ...env, HOME: home }, stdio: "ignore", detached: true });
  await once(child, "spawn");
  const ended = once(child, "exit");
  test.after(() => {
    process.kill(-child.pid, "SIGKILL");
    return ended;
  });
}

export async function firefox(test) {
  const home = fs.mkdtempSync(path.join(scratch, "firefox-"));
  const { port } = (await deadEnd()).address();
  const settings = {
    "marionette.port": 0,
    "webgl.force-enabled": true,
    // Firefox calls its maker in many ways. All that is not for loopback goes to the dead end.
    "network.proxy.type": 1,
    "network.proxy.http": LOOPBACK,
    "network.proxy.http_port": port,
    "network.proxy.ssl": LOOPBACK,
    "network.proxy.ssl_port": port,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const lines = Object.entries(settings).map((setting) => `user_pref(${JSON.stringify(setting).slice(1, -1)});\n`);
  fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
  await start(test, home, "firefox-esr", ["--marionette", "--no-remote", "--profile", home]);

  // Marionette is WebDriver over a socket: each message is its length, a colon and JSON.
  const socket = await patiently(async () => {
    const socket = net.connect(Number(fs.readFileSync(path.join(home, "MarionetteActivePort"), "utf8")), LOOPBACK);
    await once(socket, "connect");
    return socket;
  });
  const chunks = socket.unref()[Symbol.asyncIterator]();
  const receive = async () => {
    for (let got = Buffer.of(); ;) {
      got = Buffer.concat([got, (await chunks.next()).value]);
      const colon = got.indexOf(":");
      if (colon > 0 && got.length > colon + Number(got.toString("utf8", 0, colon))) return JSON.parse(got.subarray(colon + 1));
    }
  };
  const command = async (name, parameters = {}) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${name}: ${error.message}`);
    return result.value;
  };
  await receive();
  await command("NewSession");
  return command;
}

export async function webkit(test) {
  const spare = await deadEnd();
  const { port } = spare.address();
  await once(spare.close(), "close");
  await start(test, fs.mkdtempSync(path.join(scratch, "webkit-")), "WebKitWebDriver", [`--port=${port}`]);

  const post = async (route, parameters) => {
    const response = await fetch(`http://${LOOPBACK}:${port}/${route}`, { method: "POST", body: JSON.stringify(parameters) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.message}`);
    return value;
  };
  await patiently(() => fetch(`http://${LOOPBACK}:${port}/status`));
  const { sessionId } = await post("session", { capabilities: {} });
  const routes = { Navigate: "url", Refresh: "refresh", ExecuteScript: "execute/sync", PerformActions: "actions" };
  return (name, parameters = {}) => post(`session/${sessionId}/${routes[name]}`, parameters);
}
