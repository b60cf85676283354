// What the tests share with the benchmark: where things are, and how Chromium is started.

import { execFileSync } from "node:child_process";
import path from "node:path";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../..");
export const dist = path.join(root, "web/dist");
export const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

export const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".txt": "text/plain", ".webmanifest": "application/manifest+json" };

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
}
