// The built site on a loopback server, browsers to visit it, and the native program to compare with.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const build = fileURLToPath(new URL("../../build/", import.meta.url));
export const site = join(build, "web/site");
/** Where replays and screenshots are left. */
export const output = join(build, "web/check");
mkdirSync(output, { recursive: true });

/**
 * What the native program reports.
 * @param {string[]} words
 * @returns {Record<"game" | "state_hash" | "frame_hash", string> &
 *   Record<"seed" | "ticks" | "score", number> &
 *   { games: string[], scores: { score: number, replay: string }[] }}
 */
export function native(...words) {
  const program = join(build, "release/halfspace");
  return JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));
}

export const { games } = native("check");

/**
 * Serves the site from a folder, as an old server would: it has never heard of .wasm files.
 * @param {Record<string, string>} headers
 */
export async function serve(headers = {}) {
  const folder = "/some/f%C3%B6lder/";
  /** @type {Record<string, string>} */
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer((request, response) => {
    const name = request.url === folder ? "index.html" : basename(request.url ?? "");
    if (request.url?.startsWith(folder) && readdirSync(site).includes(name)) {
      response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
      response.writeHead(200, headers).end(readFileSync(join(site, name)));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}${folder}`;
}

/** The first of some programs that is on the PATH. @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Starts the browser that FIREFOX names, or the one on the PATH.
 * @param {string} downloadsPath
 */
export function launchFirefox(downloadsPath) {
  return firefox.launch({
    channel: "moz-firefox",
    downloadsPath,
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  });
}

/**
 * Starts the browser that CHROMIUM names, or the one on the PATH.
 * @param {string[]} flags
 */
export function launch(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      ...flags,
    ],
  });
}
