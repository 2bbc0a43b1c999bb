// The page in Firefox, which is driven over WebDriver BiDi.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { games, launchFirefox, native, output, serve } from "./site.js";
import { Visit, until } from "./visit.js";

const downloads = join(output, "firefox-downloads");
rmSync(downloads, { recursive: true, force: true });
mkdirSync(downloads);
const address = await serve();
const browser = await launchFirefox(downloads);
after(() => browser.close());

test("in Firefox, a native replay of each game ends in the same state and frame", async (t) => {
  const { page } = await Visit.open(t, browser, address, { stepped: true });
  for (const game of games) {
    const path = join(output, `firefox-${game}.hsr`);
    const { state_hash, frame_hash } = native("run", game, "--ticks", "3000", "--record", path);
    const report = await page.evaluate(
      async ([script, hex]) => {
        /** @type {import("../../src/hosts/web/page/halfspace.js").Program} */
        const program = await (await import(script)).default();
        const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
        return program.verify(bytes, "run.hsr");
      },
      /** @type {const} */ ([`${address}halfspace.js`, readFileSync(path, "hex")]),
    );
    assert.deepEqual(report, { state_hash, frame_hash, simd: "128" }, game);
  }
});

test("in Firefox, each game plays from the menu, and Save gives a run that verifies", async (t) => {
  for (const [index, game] of games.entries()) {
    const visit = await Visit.open(t, browser, address, { stepped: true });
    await visit.startDaily(index);
    await visit.page.keyboard.down("Space");
    await visit.frames(120);
    await visit.shoot(`firefox-${game}`);
    // Playwright hears of no download from this browser, so the folder is watched.
    await visit.click("#save");
    const saved = () =>
      readdirSync(downloads)
        .filter((name) => name.startsWith(game) && name.endsWith(".hsr"))
        .map((name) => join(downloads, name));
    await until(async () => saved().some((path) => statSync(path).size > 0));
    const run = native("replay", saved().join(), "--verify");
    assert.deepEqual([run.game, run.seed, run.ticks], [game, 20310409, 120]);
  }
});

test("in Firefox, a score outlasts the page", async (t) => {
  const visit = await Visit.open(t, browser, address);
  for (let step = 0; step < games.indexOf("pipe"); ++step) {
    await visit.press("ArrowRight");
  }
  await visit.choose("PLAY");
  await visit.choose("START", /^PLAYING/);
  await visit.frames(120);
  await visit.press("Escape", /^PAUSED/);
  await visit.reload();
  await visit.choose("HIGH SCORES", /^HIGH SCORES: \d+ \S+ \d+/);
  assert.match((await visit.database())["scores.toml"] ?? "", /score = [1-9]\d*, game = "pipe"/);
});
