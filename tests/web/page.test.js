// The page as a player meets it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { games, launch, native, output, serve, site } from "./site.js";
import { Visit, until } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

const smallest = { viewport: { width: 240, height: 284 } };

/** @param {string} game */
function record(game, ticks = 3000) {
  const path = join(output, `${game}-${ticks}.hsr`);
  return { path, ...native("run", game, "--seed", "7", "--ticks", `${ticks}`, "--record", path) };
}

test("the whole site is under 1.3 MB compressed", (t) => {
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes with gzip`);
  assert(total < 1_300_000);
});

test("a native replay of each game verifies, with the same state and frame", async (t) => {
  const { page } = await Visit.open(t, browser, address, { stepped: true });
  for (const game of games) {
    const { path, state_hash, frame_hash } = record(game);
    const report = await page.evaluate(
      async ([script, bytes]) => {
        /** @type {import("../../src/hosts/web/page/halfspace.js").Program} */
        const program = await (await import(script)).default();
        return program.verify(Uint8Array.from(bytes), "run.hsr");
      },
      /** @type {const} */ ([`${address}halfspace.js`, [...readFileSync(path)]]),
    );
    assert.deepEqual(report, { state_hash, frame_hash, simd: "128" }, game);
    t.diagnostic(`${game} ${state_hash} ${frame_hash}`);
  }
});

test("each game plays from the menu, and its run verifies natively", async (t) => {
  for (const [index, game] of games.entries()) {
    const visit = await Visit.open(t, browser, address, { stepped: true });
    await visit.startDaily(index);
    await visit.page.keyboard.down("Space");
    await visit.frames(120);
    await visit.page.keyboard.up("Space");
    await visit.shoot(game);
    const run = await visit.saveRun();
    assert.deepEqual([run.game, run.seed, run.ticks], [game, 20310409, 120]);
  }
});

test("a tick and its frame at 640x360 fit a sixtieth of a second", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  const session = await visit.page.context().newCDPSession(visit.page);
  // The time that the page's thread ran for, which other work on the machine hardly changes.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const secondsSoFar = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
  };
  for (const game of games) {
    await visit.drop(record(game, 900).path);
    await visit.reach(/^REPLAY: 0:00/);
    await visit.frames(300);
    const before = await secondsSoFar();
    await visit.frames(300);
    const milliseconds = (((await secondsSoFar()) - before) * 1000) / 300;
    t.diagnostic(`${game} ${milliseconds.toFixed(1)} ms`);
    assert(milliseconds < 1000 / 60, game);
  }
});

test("a score and a setting outlast the page, and there is sound", async (t) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number | undefined} */ when) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.05)) {
        document.body.dataset.heard = "yes";
      }
      start.call(this, when);
    };
  };
  const visit = await Visit.open(t, browser, address, { before });
  const { page } = visit;
  await visit.press("ArrowUp");
  assert.match(await visit.place(), /: OPTIONS$/, "a page has no row to quit by");
  await visit.choose("OPTIONS");
  await visit.choose("SOUND", /VOLUME 80%/);
  await visit.press("ArrowRight", /VOLUME 90%/);
  await page.waitForSelector("[data-heard]");
  await visit.reload();

  await visit.choose("PLAY");
  await visit.choose("START", /^PLAYING/);
  await page.keyboard.down("ArrowUp");
  await page.keyboard.down("Space");
  await visit.reach(/^GAME OVER/);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.up("Space");
  await visit.reach(/^GAME OVER: INITIAL 1/);
  await page.keyboard.type("web");
  await visit.reach(/OF WEB$/);
  await visit.press("Enter", /^GAME OVER: RETRY/);
  const { score } = await visit.saveRun();
  assert(score > 0);

  await visit.reload();
  await visit.choose("HIGH SCORES");
  assert.equal(await visit.place(), `HIGH SCORES: 1 WEB ${score}`);
  await visit.press("Enter", /^REPLAY/);
  await visit.press("Escape", /^HIGH SCORES/);
  await visit.press("Escape");
  await visit.choose("OPTIONS");
  await visit.choose("SOUND", /VOLUME 90%/);
});

test("a game has 60 ticks a second on any display", async (t) => {
  for (const rate of [24, 50, 75, 144, 240]) {
    const visit = await Visit.open(t, browser, address, { stepped: true });
    await visit.startDaily();
    await visit.frames(2 * rate, rate);
    const { ticks } = await visit.saveRun();
    assert(Math.abs(ticks - 120) <= 1, `${ticks} ticks in two seconds at ${rate} Hz`);
  }
});

test("it pauses when it is hidden or loses the focus", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  await visit.startDaily();
  for (const type of ["visibilitychange", "blur", "gamepaddisconnected"]) {
    await visit.page.evaluate(
      (type) => document.dispatchEvent(new Event(type, { bubbles: true })),
      type,
    );
    await visit.frames();
    assert.match(await visit.place(), /^PAUSED/, type);
    await visit.choose("RESUME", /^PLAYING/);
  }
});

test("a dropped replay plays, and a bad file is refused without harm to the run", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  const { path, score } = record(games[0], 400);
  await visit.startDaily();
  for (const [name, bytes, cause] of /** @type {const} */ ([
    ["nötes.txt", "Not a replay, though long enough to be one.", /^nötes.txt: .*not a .*replay/],
    ["cut.hsr", readFileSync(path).subarray(0, 500), /^cut.hsr: .*cut short/],
    ["huge.hsr", new Uint8Array(65 << 20), /^huge.hsr: .*too large/],
  ])) {
    writeFileSync(join(output, name), bytes);
    await visit.drop(join(output, name));
    assert.match(
      (await visit.page.locator("#message", { hasText: name }).textContent()) ?? "",
      cause,
    );
    await visit.frames();
    assert.match(await visit.place(), /^PLAYING/);
  }
  await visit.shoot("bad-file");
  await visit.drop(path);
  await visit.reach(/^REPLAY/);
  await visit.frames(200, 30);
  assert.match(await visit.place(), new RegExp(`END, SCORE ${score}$`));
  await visit.reload();
  await visit.page.setInputFiles("#picker", path);
  await visit.reach(/^REPLAY/);
  await visit.press("Escape", /: PLAY$/);
});

test("fullscreen follows the key, the button and the browser", async (t) => {
  const visit = await Visit.open(t, browser, address);
  const { page } = visit;
  const settle = (/** @type {boolean} */ full) =>
    until(
      async () =>
        (await page.evaluate(() => Boolean(document.fullscreenElement))) === full &&
        /fullscreen = true/.test((await visit.database())["settings.toml"] ?? "") === full,
    );
  await page.keyboard.press("Alt+Enter");
  await settle(true);
  await page.evaluate(() => document.exitFullscreen());
  await settle(false);
  await page.click("#fullscreen");
  await settle(true);
  await visit.press("Space", /START/);
  await page.keyboard.press("F11");
  await settle(false);
});

test("Save gives the run on the screen, after a reload too", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  assert(await visit.page.isDisabled("#save"));
  await visit.earn(240);
  const best = await visit.saveRun();
  await visit.choose("RETRY", /^PLAYING/);
  await visit.frames(60);
  assert.equal((await visit.save()).ticks, 60, "the run in play");
  await visit.reach(/^PAUSED/);
  await visit.choose("RESUME", /^PLAYING/);
  const last = await visit.saveRun();

  await visit.reload();
  assert.match(await visit.place(), /^PIPE/, "it opens on the last game");
  assert.deepEqual(await visit.save(), last);
  await visit.choose("HIGH SCORES");
  for (let board = 0; !(await visit.place()).endsWith(` ${best.score}`); ++board) {
    assert(board < 9);
    await visit.press("ArrowRight");
  }
  assert.deepEqual(await visit.save(), best);
  const { path, state_hash } = record(games[0], 400);
  await visit.drop(path);
  await visit.reach(/^REPLAY/);
  assert.equal((await visit.save()).state_hash, state_hash);
});

test("a run waits, paused, while a replay is watched", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  await visit.earn(120);
  await visit.press("Escape", /^PAUSED/);
  await visit.drop(record(games[0], 400).path);
  await visit.reach(/^REPLAY/);
  await visit.frames(30);
  await visit.press("Escape");
  assert.match(await visit.place(), /^PAUSED/);
  await visit.choose("RESUME", /^PLAYING/);
  await visit.frames(60);
  const { game, ticks } = await visit.saveRun();
  assert.deepEqual([game, ticks], ["pipe", 180]);
});

test("frames come evenly, though the browser rounds its clock", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true, ...smallest });
  await visit.startDaily();
  // How many refreshes apart the pictures of one second come.
  const gapsAt = (/** @type {number} */ rate, /** @type {number} */ grain) =>
    visit.page.evaluate(
      async ([rate, grain]) => {
        const { showFrames } = /** @type {Window & Partial<import("./visit.js").Rig>} */ (window);
        let pictures = 0;
        CanvasRenderingContext2D.prototype.putImageData = () => void ++pictures;
        const gaps = [];
        for (let frame = 0, gap = 1; frame < rate; ++frame, ++gap) {
          const before = pictures;
          await showFrames?.(1, rate, grain);
          if (pictures > before) {
            gaps.push(gap);
            gap = 0;
          }
        }
        return [...new Set(gaps.slice(4))].sort();
      },
      [rate, grain],
    );
  for (const rate of [120, 144]) {
    await visit.frames(rate / 2, rate);
    assert.deepEqual(await gapsAt(rate, 1), [1], `${rate} Hz, with smooth motion`);
  }
  await visit.press("Escape", /^PAUSED/);
  for (const row of ["OPTIONS", "PICTURE", "SMOOTH MOTION"]) {
    await visit.choose(row);
  }
  await visit.press("Escape", /^OPTIONS/);
  await visit.press("Escape", /^PAUSED/);
  await visit.choose("RESUME", /^PLAYING/);
  for (const grain of [0.1, 1]) {
    // Ticks now fall due so near to refreshes that the rounding puts them on either side.
    await visit.frames(1, 1000 / (grain / 2));
    for (const [rate, gaps] of /** @type {const} */ ([
      [120, [2]],
      [60, [1]],
      [240, [4]],
      [144, [2, 3]],
    ])) {
      assert.deepEqual(await gapsAt(rate, grain), gaps, `${rate} Hz, to ${grain} ms`);
    }
  }
});

test("a link dares a friend to beat a score on the same seed", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const sender = await Visit.open(t, browser, address, { stepped: true, permissions });
  await sender.press("ArrowRight");
  await sender.press("ArrowRight");
  await sender.choose("PLAY");
  await sender.choose("START", /^PLAYING/);
  await sender.frames(20, 10);
  const sent = await sender.saveRun();
  await sender.reach(/: RETRY$/);
  await sender.choose("DARE A FRIEND");
  await sender.page.waitForSelector("#message:has-text('copied')");
  const link = await sender.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, new RegExp(`#.*game=pipe&score=${sent.score}&seed=${sent.seed}$`));

  const friend = await Visit.open(t, browser, address, { stepped: true });
  await friend.page.goto(link.replace("seed=", "seed=<b>"));
  await friend.page.waitForSelector("#message:has-text('<b>')");
  await friend.page.goto("about:blank");
  await friend.page.goto(link);
  await friend.reach(/^PIPE: TAKE THE DARE/);
  await friend.shoot("dare");
  await friend.press("Enter", /^PLAYING/);
  await friend.frames(20, 10);
  const { game, seed, score } = await friend.saveRun();
  assert.deepEqual([game, seed, score], ["pipe", sent.seed, sent.score]);
});

test("two race on a split screen, and the career and the cup open", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  await visit.choose("PLAY");
  await visit.choose("RACE FOR TWO");
  await visit.choose("START", /^RACING/);
  await visit.frames(60, 10);
  await visit.shoot("race");
  await visit.press("Escape", /^PAUSED/);
  await visit.choose("END RACE", /: PLAY$/);
  await visit.choose("CAREER", /^CAREER/);
  await visit.press("Escape", /: CAREER$/);
  await visit.choose("HALFSPACE CUP");
  await visit.choose("START", /^PLAYING/);
  await visit.frames(30, 10);
  assert.equal((await visit.saveRun()).game, "cup");
});

test("the stack has the size that we chose, and every game can rewind", async (t) => {
  for (const index of games.keys()) {
    const visit = await Visit.open(t, browser, address, { stepped: true, ...smallest });
    await visit.startDaily(index);
    await visit.frames(20, 10);
    await visit.page.keyboard.down("KeyR");
    await visit.frames(20);
    await visit.page.keyboard.up("KeyR");
    const { ticks } = await visit.saveRun();
    assert(ticks > 0 && ticks <= 100, `${games[index]} is at tick ${ticks}`);
  }
  const { page } = await Visit.open(t, browser, address, { stepped: true });
  const size = await page.evaluate(
    async (script) => (await (await import(script)).default()).stackBytes,
    `${address}halfspace.js`,
  );
  assert.equal(size, 4 << 20);
});

test("options that would do nothing are left out, and a strict server stops nothing", async (t) => {
  const optionsAt = async (/** @type {string} */ address) => {
    const visit = await Visit.open(t, browser, address, { stepped: true });
    await visit.choose("OPTIONS");
    let rows = "";
    for (const section of ["CONTROLS", "PICTURE"]) {
      await visit.choose(section);
      for (let row = 0; row < 8; ++row) {
        rows += `${await visit.place()}\n`;
        await visit.press("ArrowDown");
      }
      await visit.press("Escape");
    }
    return ["KEYBOARD", "PAD", "RUMBLE", "FULLSCREEN", "VSYNC"].filter((row) => rows.includes(row));
  };
  assert.deepEqual(await optionsAt(address), ["KEYBOARD", "PAD", "RUMBLE", "FULLSCREEN"]);
  const policy = "gamepad=(), fullscreen=(), keyboard-map=(), autoplay=()";
  assert.deepEqual(await optionsAt(await serve({ "Permissions-Policy": policy })), ["KEYBOARD"]);
});

test("a browser without SIMD is told what it lacks", async (t) => {
  // V8 offers no SIMD on a CPU that lacks SSE4.1.
  const old = await launch("--js-flags=--no-enable-sse4-1");
  t.after(() => old.close());
  const page = await old.newPage();
  await page.goto(address);
  assert.match(await page.innerText(".stopped #notice"), /needs WebAssembly with SIMD/);
  await page.screenshot({ path: join(output, "no-simd.png") });
});
