// A player on the page. They steer by the screen's label, so nothing depends on the machine's speed.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { games, native, output } from "./site.js";

/** In milliseconds: how long anything may take on a busy machine. */
const patience = 180_000;

/** The options of a phone that is held upright. */
export const phone = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/** Waits for something to become so. @param {() => Promise<boolean>} isSo */
export async function until(isSo) {
  for (const deadline = Date.now() + patience; !(await isSo()); await setTimeout(20)) {
    assert(Date.now() < deadline, `waited for ${isSo}`);
  }
}

/**
 * What the tests add to the page. A `grain` is the milliseconds that the browser rounds times to.
 * @typedef {{ showFrames(count: number, rate: number, grain?: number): Promise<void>, pads: unknown[] }} Rig
 */

/** Runs in the page: gives it a display that shows frames only when asked, and pads to plug in. */
function rig() {
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  /** @type {Rig} */
  const parts = {
    pads: [],
    async showFrames(count, rate, grain = 1e-9) {
      for (let frame = 0; frame < count; ++frame) {
        now += 1000 / rate + 1e-5;
        waiting.splice(0).forEach((callback) => callback(Math.floor(now / grain) * grain));
        await null;
      }
    },
  };
  Object.assign(window, parts, { requestAnimationFrame: waiting.push.bind(waiting) });
  const getGamepads = navigator.getGamepads.bind(navigator);
  Object.assign(navigator, { getGamepads: () => [...getGamepads(), ...parts.pads] });
}

/** Runs in the page: it is always the same day, and so the daily run is always the same. */
function fixDate() {
  Object.assign(Date.prototype, { getFullYear: () => 2031, getMonth: () => 3, getDate: () => 9 });
}

export class Visit {
  /**
   * @param {import("playwright-core").Page} page
   * @param {boolean} stepped Whether time stands still between calls of `frames`.
   */
  constructor(page, stepped) {
    this.page = page;
    this.stepped = stepped;
  }

  /**
   * Opens the page, and fails the test if a script throws or a file is missing.
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").Browser} browser
   * @param {string} address
   * @param {import("playwright-core").BrowserContextOptions & { stepped?: boolean, before?: () => void }} options
   */
  static async open(test, browser, address, { stepped = false, before, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 640, height: 404 },
      screen: options.viewport ?? { width: 1920, height: 1080 },
      ...options,
    });
    context.setDefaultTimeout(patience);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("response", (response) => response.ok() || faults.push(response.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    for (const script of [fixDate, stepped && rig, before]) {
      if (script) {
        // A new tab is blank at first, and has no storage.
        await context.addInitScript(`if (location.host) (${script})();`);
      }
    }
    return Visit.#enter(context, address, stepped);
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} address
   * @param {boolean} stepped
   */
  static async #enter(context, address, stepped) {
    const visit = new Visit(await context.newPage(), stepped);
    await visit.page.goto(address);
    await visit.reach(/: PLAY$/);
    return visit;
  }

  /** Opens the page again, in the same browser. */
  anotherTab() {
    return Visit.#enter(this.page.context(), this.page.url(), this.stepped);
  }

  async reload() {
    await this.page.reload();
    await this.reach(/: PLAY$/);
  }

  /** Lets frames pass on a display of this rate; unless it is stepped, on the real one. */
  frames(count = 1, rate = 60) {
    return this.page.evaluate(
      async ([count, rate]) => {
        const { showFrames } = /** @type {Window & Partial<Rig>} */ (window);
        for (let frame = 0; !showFrames && frame < count; ++frame) {
          await new Promise(requestAnimationFrame);
        }
        await showFrames?.(count, rate);
      },
      [count, rate],
    );
  }

  async place() {
    return (await this.page.getAttribute("#screen", "aria-label")) ?? "";
  }

  /** @param {RegExp} place */
  async reach(place) {
    const deadline = Date.now() + patience;
    while (!place.test(await this.place())) {
      const notice = await this.page.locator(".stopped #notice").allTextContents();
      assert.deepEqual(notice, []);
      assert(Date.now() < deadline, `waited for ${place} at "${await this.place()}"`);
      await this.frames();
    }
  }

  /**
   * @param {string} key
   * @param {RegExp} [place] Where it leads.
   */
  async press(key, place) {
    await this.page.keyboard.press(key);
    await this.frames(this.stepped ? 1 : 3);
    await this.reach(place ?? /./);
  }

  /**
   * Goes down the menu to a row, and presses its button.
   * @param {string} row
   * @param {RegExp} [place]
   */
  async choose(row, place) {
    for (let tries = 0; !(await this.place()).includes(`: ${row}`); ++tries) {
      assert(tries < 20, `no row ${row} near "${await this.place()}"`);
      await this.press("ArrowDown");
    }
    await this.press("Enter", place);
  }

  /**
   * From the title's first game, starts today's run of the game with this place in the list.
   * @param {number} game
   */
  async startDaily(game = 0) {
    for (let step = 0; step < game; ++step) {
      await this.press("ArrowRight");
    }
    await this.choose("DAILY RUN");
    await this.choose("START", /^PLAYING/);
  }

  /**
   * From the title's first game, plays Pipe, which gives points for merely going on.
   * @param {number} ticks A multiple of 6.
   */
  async earn(ticks) {
    await this.startDaily(games.indexOf("pipe"));
    await this.frames(ticks / 6, 10);
  }

  /** Ends the run, and saves it. */
  async saveRun() {
    if (/^PLAYING/.test(await this.place())) {
      await this.press("Escape", /^PAUSED/);
      await this.choose("END RUN", /^END RUN\?/);
      await this.choose("YES", /^RUN ENDED/);
    }
    if (/INITIAL/.test(await this.place())) {
      await this.frames(10, 10);
      await this.press("Escape", /: RETRY$/);
    }
    return this.save();
  }

  /** Saves a replay with the page's button, and has the native program verify it. */
  async save() {
    assert(await this.page.isEnabled("#save"), `Save is grey at "${await this.place()}"`);
    const download = this.page.waitForEvent("download");
    await this.click("#save");
    return native("replay", await (await download).path(), "--verify");
  }

  /**
   * Clicks on a part of the page. Playwright's own click would wait for frames.
   * @param {string} selector
   */
  async click(selector) {
    const box = await this.page.locator(selector).boundingBox();
    assert(box, `${selector} is not on the screen`);
    await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }

  /**
   * Puts fingers on parts of the page, each at shares of the part's width and height.
   * @param {[selector: string, across: number, down: number][]} fingers
   * @returns {Promise<() => Promise<unknown>>} Lifts them.
   */
  async touch(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    const touchPoints = [];
    for (const [id, [selector, across, down]] of fingers.entries()) {
      const box = await this.page.locator(selector).boundingBox();
      assert(box, `${selector} is not on the screen`);
      touchPoints.push({ id, x: box.x + across * box.width, y: box.y + down * box.height });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string} selector */
  async tap(selector, across = 0.5, down = 0.5) {
    const lift = await this.touch([selector, across, down]);
    await lift();
    await this.frames(2);
  }

  /**
   * The files in the page's database, a character to a byte.
   * @returns {Promise<Record<string, string>>}
   */
  database() {
    return this.page.evaluate(async () => {
      const { load } = await import(new URL("database.js", location.href).href);
      const { toLatin1 } = await import(new URL("journal.js", location.href).href);
      const { files } = await load({ revision: -1 });
      return Object.fromEntries([...files].map(([name, bytes]) => [name, toLatin1(bytes)]));
    });
  }

  /**
   * Exports a backup to exported.json, and returns its files, a character to a byte.
   * @returns {Promise<Record<string, string>>}
   */
  async exportFiles() {
    await this.#openBackup();
    const download = this.page.waitForEvent("download");
    await this.click("#export");
    await (await download).saveAs(join(output, "exported.json"));
    await this.page.keyboard.press("Escape");
    const { files } = JSON.parse(readFileSync(join(output, "exported.json"), "utf8"));
    return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, atob(text)]));
  }

  /**
   * Imports a backup, and returns what the page says of it.
   * @param {string} path
   */
  async importFile(path) {
    await this.#openBackup();
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("#import");
    await (await chooser).setFiles(path);
    const outcome = await this.page.locator("#backup-outcome:not(:empty)").innerText();
    await this.click("dialog button:has-text('Close')");
    return outcome;
  }

  async #openBackup() {
    await this.click("#backup");
    await this.page.waitForSelector("dialog[open]");
  }

  /**
   * Writes files to a data folder for the native program, and returns its path.
   * @param {Record<string, string>} files
   */
  static unpack(files) {
    const folder = join(output, "data");
    rmSync(folder, { recursive: true, force: true });
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, "latin1");
    }
    return folder;
  }

  /**
   * Drops a file on the page, as a file manager would.
   * @param {string} path
   */
  async drop(path) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  /** @param {string} name */
  shoot(name) {
    return this.page.screenshot({ path: join(output, `${name}.png`) });
  }
}
