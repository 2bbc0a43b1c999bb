// A phone, upright and sideways, with nothing but fingers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { games, launch, serve } from "./site.js";
import { Visit, phone, until } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

const sideways = { width: 844, height: 340 };

/** @param {import("node:test").TestContext} t */
const open = (t, options = {}) =>
  Visit.open(t, browser, address, { stepped: true, ...phone, ...options });

/**
 * Goes down the menu to a row with the d-pad, and presses A.
 * @param {Visit} visit
 * @param {string} row
 */
async function choose(visit, row) {
  for (let tries = 0; !(await visit.place()).includes(`: ${row}`); ++tries) {
    assert(tries < 20, `no row ${row} near "${await visit.place()}"`);
    await visit.tap("#cross", 0.5, 0.9);
  }
  await visit.tap("#a");
}

test("fingers alone work the menus", async (t) => {
  const visit = await open(t);
  for (const [finger, place] of /** @type {const} */ ([
    [["#cross", 0.55, 0.9], /: PRACTICE$/],
    [["#cross", 0.45, 0.1], /: PLAY$/],
    [["#a", 0.5, 0.5], /: START$/],
    [["#a", 0.5, 0.5], /^PLAYING/],
    [["text=Pause", 0.5, 0.5], /^PAUSED/],
    [["#b", 0.5, 0.5], /^PLAYING/],
  ])) {
    await visit.tap(finger[0], finger[1], finger[2]);
    assert.match(await visit.place(), place);
  }
  assert.equal(await visit.page.locator(".held").count(), 0);
});

test("the buttons on the screen do as they say, however a pad's are bound", async (t) => {
  const before = () => {
    const settings = 'version = 2\n[pad]\npause = ["y"]\ncamera = ["start"]\n';
    localStorage.setItem("halfspace/settings.toml", settings);
  };
  const visit = await open(t, { before });
  await choose(visit, "PLAY");
  await choose(visit, "START");
  await visit.tap("text=Camera");
  assert.match(await visit.place(), /^PLAYING/);
  await visit.tap("text=Pause");
  assert.match(await visit.place(), /^PAUSED/);
});

test("a race for two takes the whole page, and follows several fingers", async (t) => {
  const visit = await open(t, { viewport: { width: 852, height: 480 }, deviceScaleFactor: 1 });
  await choose(visit, "PLAY");
  await choose(visit, "RACE FOR TWO");
  assert.deepEqual(await visit.page.locator("#screen").boundingBox(), {
    x: 0,
    y: 0,
    width: 852,
    height: 480,
  });
  await visit.press("Enter", /^RACING/);
  await visit.tap("#screen", 0.5, 0.1);
  // Two thumbs rest on the d-pads while a finger feels upwards for the second PAUSE.
  for (let down = 0.95; /^RACING/.test(await visit.place()); down -= 0.05) {
    assert(down > 0);
    const lift = await visit.touch(
      ["#screen", 0.05, 0.85],
      ["#screen", 0.55, 0.85],
      ["#screen", 0.78, down],
    );
    await visit.frames(2);
    await lift();
  }
  assert.match(await visit.place(), /^PAUSED/);
  await visit.choose("END RACE", /: PLAY$/);
  await visit.tap("#screen", 0.01, 0.5);
  assert(await visit.page.isVisible("#cross"));
  assert.equal(await visit.page.locator(".held").count(), 0);
});

test("a run pauses when the phone turns", async (t) => {
  const visit = await open(t, { stepped: false });
  await choose(visit, "PLAY");
  await choose(visit, "START");
  await visit.reach(/^PLAYING/);
  await visit.page.setViewportSize(sideways);
  await until(async () => !/^PLAYING/.test(await visit.place()));
  assert.match(await visit.place(), /^PAUSED/);
});

test("a finger that stays on Rewind takes back the end of a run", async (t) => {
  const visit = await open(t);
  for (let game = 0; games[game] !== "pipe"; ++game) {
    await visit.tap("#cross", 0.9, 0.5);
  }
  await choose(visit, "DAILY RUN");
  await choose(visit, "START");
  while (/^PLAYING/.test(await visit.place())) {
    await visit.frames(10, 10);
  }
  await visit.frames(20, 10);
  await visit.reach(/^GAME OVER: INITIAL/);
  const end = await visit.save();
  await visit.touch(["text=Rewind", 0.5, 0.5]);
  await visit.frames(30);
  assert.match(await visit.place(), /^PAUSED/);
  assert((await visit.save()).ticks < end.ticks);
});

test("a finger that stays on HOLD TO REWIND rewinds, until it lifts", async (t) => {
  const visit = await open(t);
  await choose(visit, "DAILY RUN");
  await choose(visit, "START");
  await visit.frames(40, 10);
  await visit.tap("text=Pause");
  // It is the first row on the right.
  let down = 0;
  while (!/HOLD TO REWIND/.test(await visit.place())) {
    down += 0.04;
    assert(down < 1);
    await visit.tap("#screen", 0.75, down);
  }
  const { ticks } = await visit.save();
  const lift = await visit.touch(["#screen", 0.75, down]);
  await visit.frames(30);
  await lift();
  await visit.frames(2);
  const rewound = await visit.save();
  assert(rewound.ticks <= ticks - 25, `from ${ticks} to ${rewound.ticks}`);
  await visit.frames(30);
  assert.deepEqual(await visit.save(), rewound);
});

for (const [name, options] of Object.entries({
  upright: {},
  sideways: { viewport: sideways, deviceScaleFactor: 2.625 },
  small: { viewport: { width: 320, height: 490 }, deviceScaleFactor: 2 },
})) {
  test(`a row of a menu is a fingertip high: ${name}`, async (t) => {
    const visit = await open(t, options);
    await choose(visit, "OPTIONS");
    await choose(visit, "SOUND");
    await visit.shoot(`rows-${name}`);
    const box = await visit.page.locator("#screen").boundingBox();
    assert(box);
    // A tap on the name of a volume only moves to its row.
    const step = 2;
    let height = 0;
    for (let y = 0; y < box.height && !/EFFECTS/.test(await visit.place()); y += step) {
      await visit.tap("#screen", 0.5 - 50 / box.width, y / box.height);
      height += /MUSIC/.test(await visit.place()) ? step : 0;
    }
    assert.match(await visit.place(), /EFFECTS/);
    assert(height >= 44 && height < 60, `${height} CSS pixels`);
  });
}
