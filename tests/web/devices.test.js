// Pads, fingers and mice, and screens of many shapes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { games, launch, serve } from "./site.js";
import { Visit, phone } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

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
  await visit.page.mouse.up();
  await visit.page.mouse.up({ button: "right" });
  return (await visit.save()).state_hash;
}

/** @param {string[]} keys */
const holdKeys =
  (...keys) =>
  (/** @type {Visit} */ { page }) =>
    Promise.all(keys.map((key) => page.keyboard.down(key)));

/**
 * Plugs in a pad, or changes what is held on it. Browsers leave gaps in their list.
 * @param {number[]} held
 */
const holdPad =
  (held, axes = [0, 0], mapping = "standard", index = 1) =>
  (/** @type {Visit} */ { page }) =>
    page.evaluate(
      ({ held, ...pad }) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({
          pressed: held.includes(index),
        }));
        const { pads = [] } = /** @type {Window & Partial<import("./visit.js").Rig>} */ (window);
        pads[pad.index] = { buttons, ...pad };
      },
      { held, axes, mapping, index },
    );

/** Runs in the page: the player has bound fire to Ctrl. */
function bindCtrl() {
  localStorage.setItem("halfspace/settings.toml", 'version = 2\n[keys]\nfire = ["left ctrl"]\n');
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
    await (
      await visit.touch(["header", 0.5, 0.5])
    )();
    await visit.touch(["#cross", 0.2, 0.2], ["#a", 0.5, 0.5]);
  };
  assert.equal(await stateAfter(t, twoFingers, phone), byKeys);
});

test("with fire on Ctrl the keys still steer, and other shortcuts stay the browser's", async (t) => {
  const byKeys = await stateAfter(t, holdKeys("Space", "ArrowUp", "KeyA"));
  const withCtrl = holdKeys("ControlLeft", "ArrowUp", "KeyA");
  assert.equal(await stateAfter(t, withCtrl, { before: bindCtrl }), byKeys);
  assert.equal(await stateAfter(t, withCtrl), await stateAfter(t, holdKeys()));

  const visit = await Visit.open(t, browser, address, { stepped: true, before: bindCtrl });
  await visit.startDaily();
  const mayClose = () =>
    visit.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert(await mayClose());
  await visit.page.keyboard.down("ControlLeft");
  assert(!(await mayClose()), "Ctrl+W is fire and up");
});

test("Tab reaches the page's buttons from a menu, and never from play", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  const focus = () => visit.page.evaluate(() => document.activeElement?.id);
  await visit.startDaily();
  await visit.press("Tab");
  assert.equal(await focus(), "screen");
  await visit.press("Escape", /^PAUSED/);
  await visit.press("Tab");
  assert.equal(await focus(), "open");
  await visit.press("Tab");
  await visit.press("Shift+Tab");
  assert.equal(await focus(), "open");
  await visit.press("Escape", /^PLAYING/);
  assert.equal(await focus(), "screen");
});

test("a pad of no known layout steers and fires, and its triggers run no menu", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  const start = await visit.place();
  for (const pulled of [-1, 0, 1, 0, -1]) {
    await holdPad([14], [pulled, pulled, pulled, pulled], "")(visit);
    for (let frame = 0; frame < (pulled === -1 ? 30 : 5); ++frame) {
      await visit.frames();
      assert.equal(await visit.place(), start);
    }
  }

  const byKeys = await stateAfter(t, async (visit) => {
    await visit.frames();
    await holdKeys("ArrowUp", "ArrowLeft", "Space")(visit);
  });
  for (const [resting, pushed] of [
    [
      [0, 0, -1],
      [-1, -1, -1],
    ], // a stick, and a trigger
    [
      [0, 0, 9 / 7],
      [0, 0, 1],
    ], // a hat as one axis
    [
      [0, 0, -1, 0, 0],
      [0, 0, -1, -1, -1],
    ], // a hat as two
  ]) {
    const push = async (/** @type {Visit} */ visit) => {
      await holdPad([], resting, "")(visit);
      await visit.frames();
      await holdPad([0], pushed, "")(visit);
    };
    assert.equal(await stateAfter(t, push), byKeys, `${resting}`);
  }
});

test("each pad keeps its player, and one that is never worked takes no seat", async (t) => {
  const visit = await Visit.open(t, browser, address, { stepped: true });
  const held = await visit.page.evaluate(async () => {
    /** @type {typeof import("../../src/hosts/web/page/pads.js")} */
    const { Pads } = await import(new URL("pads.js", location.href).href);
    const pad = (/** @type {number} */ index, /** @type {number} */ button) => ({
      index,
      mapping: "standard",
      axes: [],
      buttons: [0, 1].map((each) => ({ pressed: each === button })),
    });
    const [headset, first, second, firstAgain] = [pad(0, -1), pad(1, 0), pad(2, 1), pad(3, 0)];
    const pads = new Pads();
    return [
      [headset, first, second],
      [headset, second],
      [headset, second, firstAgain],
    ].map((list) => {
      Object.assign(navigator, { getGamepads: () => list });
      return pads.read().map((grip) => grip.held.join());
    });
  });
  assert.deepEqual(held, [
    ["0", "1"],
    ["", "1"],
    ["0", "1"],
  ]);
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
      await stateAfter(t, (visit) => visit.touch(["#screen", across, 0.5]), phone, pipe),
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
    // For a finger the rows are taller, and in two columns.
    const down = options.hasTouch ? 0.585 : 0.66;
    const [x, y] = [box.x + box.width * 0.86, box.y + box.height * down];
    await (options.hasTouch ? visit.page.touchscreen.tap(x, y) : visit.page.mouse.click(x, y));
    await visit.frames(2);
    assert.match(await visit.place(), /^HALFSPACE CUP: /);
    await visit.page.mouse.click(x, y, { button: "right" });
    await visit.frames(2);
    assert.match(await visit.place(), /^FORTRESS: /);
  }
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
