// Pads, fingers and mice, and screens of many shapes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { games, launch, serve } from "./site.js";
import { Visit } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

const phone = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/**
 * The state that today's run comes to when `hold` is done at its start.
 * @param {import("node:test").TestContext} t
 * @param {(visit: Visit) => Promise<unknown>} hold
 */
async function stateAfter(t, hold, options = {}, game = 0) {
  const visit = await Visit.open(t, browser, address, { stepped: true, ...options });
  await visit.startDaily(game);
  await hold(visit);
  await visit.frames(90);
  await visit.press("Escape", /^PAUSED/);
  await visit.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  return (await visit.saveRun()).state_hash;
}

/** @param {string[]} keys */
const holdKeys =
  (...keys) =>
  (/** @type {Visit} */ { page }) =>
    Promise.all(keys.map((key) => page.keyboard.down(key)));

/**
 * Plugs in a pad of the standard layout, after a gap in the list as browsers leave.
 * @param {number[]} held
 */
const holdPad =
  (held, axes = [0, 0]) =>
  (/** @type {Visit} */ { page }) =>
    page.evaluate(
      ([held, axes]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({
          pressed: held.includes(index),
        }));
        /** @type {Window & Partial<import("./visit.js").Rig>} */ (window).pads?.push(null, {
          buttons,
          axes,
        });
      },
      [held, axes],
    );

/**
 * Puts fingers on parts of the page, each at shares of the part's width and height.
 * @param {Visit} visit
 * @param {[selector: string, across: number, down: number][]} fingers
 * @returns {Promise<() => Promise<unknown>>} Lifts them.
 */
async function touch({ page }, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const touchPoints = [];
  for (const [id, [selector, across, down]] of fingers.entries()) {
    const box = await page.locator(selector).boundingBox();
    assert(box, `${selector} is not on the screen`);
    touchPoints.push({ id, x: box.x + across * box.width, y: box.y + down * box.height });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a pad and two fingers do just what the keys do", async (t) => {
  const byKeys = await stateAfter(t, holdKeys("ArrowUp", "ArrowLeft", "Space"));
  assert.notEqual(await stateAfter(t, holdKeys("ArrowUp", "ArrowLeft")), byKeys);
  assert.notEqual(await stateAfter(t, holdKeys("ArrowUp", "Space")), byKeys);
  assert.equal(await stateAfter(t, holdKeys("KeyW", "KeyA", "KeyZ")), byKeys);
  assert.equal(await stateAfter(t, holdPad([12, 14, 0])), byKeys);
  assert.equal(await stateAfter(t, holdPad([7], [-1, -1])), byKeys);
  const twoFingers = async (/** @type {Visit} */ visit) => {
    // The keys that worked the menu put the pad away, and a touch brings it back.
    await visit.page.tap("header");
    await touch(visit, ["#cross", 0.2, 0.2], ["#a", 0.5, 0.5]);
  };
  assert.equal(await stateAfter(t, twoFingers, phone), byKeys);
});

test("the mouse's buttons and the halves of a touch screen steer in the pipe", async (t) => {
  const pipe = games.indexOf("pipe");
  const states = [];
  for (const [key, button, across] of /** @type {const} */ ([
    ["ArrowLeft", "left", 0.2],
    ["ArrowRight", "right", 0.8],
  ])) {
    const click = async (/** @type {Visit} */ { page }) => {
      await page.mouse.move(200, 200);
      await page.mouse.down({ button });
    };
    const byKey = await stateAfter(t, holdKeys(key), {}, pipe);
    assert.equal(await stateAfter(t, click, {}, pipe), byKey);
    assert.equal(
      await stateAfter(t, (visit) => touch(visit, ["#screen", across, 0.5]), phone, pipe),
      byKey,
    );
    states.push(byKey);
  }
  assert.notEqual(states[0], states[1]);
});

test("the mouse and a finger land on the row under them, at any density", async (t) => {
  const viewport = { width: 640, height: 404 };
  for (const options of [{}, { deviceScaleFactor: 2 }, { deviceScaleFactor: 3, hasTouch: true }]) {
    const visit = await Visit.open(t, browser, address, { stepped: true, viewport, ...options });
    await visit.frames(2);
    const box = await visit.page.locator("#picture").boundingBox();
    assert(box);
    const [x, y] = [box.x + box.width * 0.86, box.y + box.height * 0.66];
    await (options.hasTouch ? visit.page.touchscreen.tap(x, y) : visit.page.mouse.click(x, y));
    await visit.frames(2);
    assert.match(await visit.place(), /^OPTIONS: /);
    await visit.page.mouse.click(x, y, { button: "right" });
    await visit.frames(2);
    assert.match(await visit.place(), /^FORTRESS: /);
  }
});

test("fingers alone work the menus", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true, ...phone });
  for (const [finger, place] of /** @type {const} */ ([
    [["#cross", 0.55, 0.9], /: DAILY RUN$/],
    [["#cross", 0.45, 0.1], /: PLAY$/],
    [["#a", 0.5, 0.5], /: START$/],
    [["#a", 0.5, 0.5], /^PLAYING/],
    [["text=Pause", 0.5, 0.5], /^PAUSED/],
    [["#b", 0.5, 0.5], /^PLAYING/],
  ])) {
    const lift = await touch(visit, [...finger]);
    await lift();
    await visit.frames(2);
    assert.match(await visit.place(), place);
  }
  assert.equal(await visit.page.locator(".held").count(), 0);
});

/**
 * Runs in the page: how many pixels of a screenshot are not the canvas's, enlarged a whole number
 * of times, and what share of the screen's box the canvas covers.
 * @param {string} png
 */
async function compareWithCanvas(png) {
  const pixelsOf = (/** @type {ImageBitmap | HTMLCanvasElement} */ image) => {
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return new Uint32Array(
      context?.getImageData(0, 0, image.width, image.height).data.buffer ?? [],
    );
  };
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
  const shot = await createImageBitmap(
    new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]),
  );
  const [drawn, shown] = [pixelsOf(canvas), pixelsOf(shot)];
  const box = canvas.getBoundingClientRect();
  const [left, top, scale] = [box.left, box.top, box.width / canvas.width].map((css) =>
    Math.round(css * devicePixelRatio),
  );
  let wrong = 0;
  for (let y = 0; y < canvas.height * scale; ++y) {
    for (let x = 0; x < canvas.width * scale; ++x) {
      const wanted = drawn[Math.floor(y / scale) * canvas.width + Math.floor(x / scale)];
      wrong += Number(shown[(top + y) * shot.width + left + x] !== wanted);
    }
  }
  return { wrong, colours: new Set(drawn).size, across: box.width / innerWidth };
}

for (const [name, options] of Object.entries({
  desktop: { viewport: { width: 1280, height: 764 }, deviceScaleFactor: 1 },
  laptop: { viewport: { width: 1204, height: 668 }, deviceScaleFactor: 1.25 },
  phone,
  "phone-small": { ...phone, viewport: { width: 320, height: 490 }, deviceScaleFactor: 2 },
  "phone-wide": { ...phone, viewport: { width: 844, height: 340 }, deviceScaleFactor: 2.625 },
  tablet: { ...phone, viewport: { width: 1080, height: 740 }, deviceScaleFactor: 2 },
})) {
  test(`every pixel is a sharp square: ${name}`, async (t) => {
    // A density that is only emulated would round the layout to CSS pixels, as no real screen does.
    const dense = await launch(`--force-device-scale-factor=${options.deviceScaleFactor}`);
    const visit = await Visit.open(t, dense, address, { stepped: true, ...options });
    t.after(() => dense.close());
    await visit.frames(20, 10);
    const png = (await visit.shoot(name)).toString("base64");
    const { wrong, colours, across } = await visit.page.evaluate(compareWithCanvas, png);
    assert.equal(wrong, 0);
    assert(colours > 20 && across > 0.55, `${colours} colours, over ${across} of the width`);
  });
}
