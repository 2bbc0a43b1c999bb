// What the page saves: that nothing is lost, and that the player is told if it would be.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, native, output, serve } from "./site.js";
import { Visit, until } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

/** Files of released formats, which are never edited. @param {string} name */
const sample = (name) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));

/** What 0.1.0 left: a volume of 90%, and 700 points in Fortress by OLD. @type {Record<string, string>} */
const released = JSON.parse(readFileSync(sample("local-storage-0.1.0.json"), "utf8"));
const releasedReplay = released["halfspace/replays/fortress-last.hsr"];

/** @param {import("node:test").TestContext} t */
const open = (t, options = {}) => Visit.open(t, browser, address, { stepped: true, ...options });

/**
 * The lines of a folder's score boards, as the native program reads them.
 * @param {Record<string, string>} files
 */
const scoresIn = (files) => native("scores", "--data-dir", Visit.unpack(files)).scores;

/** Runs in the page: takes all the room in localStorage, as other pages of a site may. */
function fillLocalStorage() {
  for (let size = 1 << 22, count = 0; size >= 1; ++count) {
    try {
      localStorage.setItem(`other-${count}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

/** Runs in the page: the database never gets to finish a write. */
function stallDatabase() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (/** @type {Parameters<typeof put>} */ ...parts) {
    const spin = () => (this.count().onsuccess = spin);
    spin();
    return put.apply(this, parts);
  };
}

/** Runs in the page. */
function refuseDatabase() {
  IDBFactory.prototype.open = () => {
    throw new DOMException("denied", "SecurityError");
  };
}

/** Runs in the page: a phone ends a hidden tab without telling it. */
function muteUnloading() {
  addEventListener("pagehide", (event) => event.stopImmediatePropagation());
}

for (const [how, script] of Object.entries({
  "as a rule": () => {},
  "before the database has answered": stallDatabase,
  "with localStorage full": fillLocalStorage,
})) {
  test(`a run outlasts a hidden tab that is then closed: ${how}`, async (t) => {
    const visit = await open(t, { before: muteUnloading });
    await visit.earn(180);
    await visit.page.evaluate(script);
    await visit.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    if (script === fillLocalStorage) {
      await until(async () => "replays/pipe-last.hsr" in (await visit.database()));
    }
    await visit.page.close();

    const files = await (await visit.anotherTab()).exportFiles();
    const [score, ...others] = scoresIn(files);
    assert.deepEqual(others, []);
    const replay = join(Visit.unpack(files), "replays", basename(score.replay));
    assert.equal(native("replay", replay, "--verify").ticks, 180);
  });
}

test("what 0.1.0 stored moves to the database, whole", async (t) => {
  const visit = await open(t);
  await visit.page.evaluate((entries) => {
    Object.entries(entries).forEach(([key, text]) => localStorage.setItem(key, text));
    localStorage.setItem("another program's", "stays");
  }, released);
  await visit.reload();
  assert.deepEqual(await visit.page.evaluate(() => Object.keys(localStorage)), [
    "another program's",
  ]);
  await visit.reload();
  const files = await visit.database();
  for (const [key, text] of Object.entries(released)) {
    assert.equal(files[key.replace("halfspace/", "")], text, key);
  }
  assert.equal((await visit.save()).score, 700);
  await visit.choose("OPTIONS");
  await visit.choose("SOUND", /VOLUME 90%/);
});

test("the scores of a tab that still runs 0.1.0 join the newer ones", async (t) => {
  const visit = await open(t);
  await visit.earn(120);
  const { score } = await visit.saveRun();
  await until(() => visit.page.evaluate(() => localStorage.length === 0));
  await visit.page.evaluate((entries) => Object.assign(localStorage, entries) && 0, released);
  await visit.reload();
  const points = scoresIn(await visit.database()).map((line) => line.score);
  assert.deepEqual(points.sort(), [700, score].sort());
});

for (const [how, before] of Object.entries({
  "as a rule": undefined,
  "with localStorage full": fillLocalStorage,
  "with no database": refuseDatabase,
})) {
  test(`two tabs both keep their scores: ${how}`, async (t) => {
    const first = await open(t, { before });
    const second = await first.anotherTab();
    await first.earn(120);
    await second.earn(240);
    const earned = [(await first.saveRun()).score, (await second.saveRun()).score];
    if (before === fillLocalStorage) {
      await until(async () => scoresIn(await second.database()).length === 2);
    }
    await Promise.all([first.page.close(), second.page.close()]);
    const files = await (await first.anotherTab()).exportFiles();
    const scores = scoresIn(files);
    assert.deepEqual(scores.map(({ score }) => score).sort(), earned.sort());
    assert(scores.every(({ replay }) => `replays/${basename(replay)}` in files));
  });
}

/**
 * Writes a backup of these files, and returns its path.
 * @param {string} name
 * @param {Record<string, string>} contents
 */
function writeBackup(name, contents, version = 1) {
  const files = Object.fromEntries(
    Object.entries(contents).map(([name, text]) => [name, btoa(text)]),
  );
  writeFileSync(join(output, name), JSON.stringify({ format: "halfspace-backup", version, files }));
  return join(output, name);
}

test("it holds 800 replays, which localStorage could not, and then one more", async (t) => {
  const days = Array.from({ length: 800 }, (_, day) =>
    new Date(Date.UTC(2027, 0, 1 + day)).toISOString().slice(0, 10),
  );
  const lines = days.map(
    (day) =>
      `{ initials = "DAY", score = 700, game = "fortress", difficulty = "normal", level = 1, ` +
      `stage = 1, date = "${day}", daily = true, replay = "${day}.hsr" },\n`,
  );
  const path = writeBackup("many.json", {
    "scores.toml": `version = 2\nscores = [\n${lines.join("")}]\n`,
    ...Object.fromEntries(days.map((day) => [`replays/${day}.hsr`, releasedReplay])),
  });
  const visit = await open(t);
  assert.equal(await visit.importFile(path), "many.json: 800 new scores.");
  await visit.earn(120);
  await visit.saveRun();
  await visit.reload();
  const files = await visit.database();
  assert.equal(scoresIn(files).length, 801);
  assert(days.every((day) => files[`replays/${day}.hsr`] === releasedReplay));
});

test("an import adds to what is there, once, and leaves a paused run alone", async (t) => {
  const home = await open(t);
  await home.choose("OPTIONS");
  await home.choose("SOUND");
  await home.press("ArrowDown", /MUSIC/);
  await home.press("ArrowLeft", /MUSIC 60%/);
  await home.reload();
  await home.earn(120);
  const { score } = await home.saveRun();
  const before = await home.exportFiles();
  await home.choose("RETRY", /^PLAYING/);

  assert.equal(await home.importFile(sample("backup-1.json")), "backup-1.json: 1 new score.");
  await home.reach(/^PAUSED/);
  assert.equal(await home.importFile(sample("backup-1.json")), "backup-1.json: 0 new scores.");
  await home.choose("OPTIONS");
  await home.choose("SOUND", /VOLUME 90%/);
  await home.press("ArrowDown", /MUSIC 60%/);
  const both = await home.exportFiles();
  for (const name of Object.keys(before).filter((name) => /-[0-9a-f]{16}\.hsr$/.test(name))) {
    assert.equal(both[name], before[name], name);
  }

  const away = await open(t);
  await away.drop(join(output, "exported.json"));
  await away.page.waitForSelector("#backup-outcome:has-text('new scores')");
  await away.frames();
  assert(await away.page.isEnabled("#save"), "the title now has a last run");
  await away.shoot("backup");
  await away.reload();
  const files = await away.database();
  assert.deepEqual(Object.keys(files).sort(), Object.keys(both).sort());
  assert.deepEqual(scoresIn(files), scoresIn(both));
  for (const points of [700, score]) {
    assert(scoresIn(files).some((line) => line.score === points));
  }
});

test("a backup may be saved again by an editor, and a bad one changes nothing", async (t) => {
  const visit = await open(t);
  await visit.earn(120);
  await visit.saveRun();
  const before = await visit.exportFiles();
  const text = readFileSync(sample("backup-1.json"), "utf8");
  const write = (/** @type {string} */ name, /** @type {string} */ text) => {
    writeFileSync(join(output, name), text);
    return join(output, name);
  };
  for (const [path, cause] of /** @type {const} */ ([
    [write("<b>notes.json", '{"files": {}}'), /^<b>notes.json: it is not a backup/],
    [write("empty.json", ""), /not a backup/],
    [write("cut.json", text.slice(0, 900)), /cut short/],
    [write("torn.json", text.replace(/(last.hsr": ")/, "$1!")), /last.hsr in it is damaged/],
    [writeBackup("newer.json", {}, 2), /version 2 is from a newer/],
    [writeBackup("later.json", { "scores.toml": "version = 99\n", a: "" }), /from a newer/],
  ])) {
    assert.match(await visit.importFile(path), cause);
  }
  assert.deepEqual(await visit.exportFiles(), before);
  const edited = write("edited.json", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  assert.equal(await visit.importFile(edited), "edited.json: 1 new score.");

  const typo = released["halfspace/scores.toml"].replace("score = 700", "score = 7OO");
  const outcome = await visit.importFile(writeBackup("typo.json", { "scores.toml": typo }));
  assert.match(outcome, /^typo.json: 0 new scores. scores.toml:8: /);
  assert(Object.values(await visit.exportFiles()).includes(typo), "the damaged file is kept");
});

test("a save that fails is told of, can be exported, and is made when there is room", async (t) => {
  const visit = await open(t, { before: fillLocalStorage });
  const { page } = visit;
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(address);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await visit.earn(120);
  const { score } = await visit.saveRun();
  await page.waitForSelector(".unsaved #message:has-text('storage is full')");
  await visit.shoot("storage-full");
  assert.equal(scoresIn(await visit.exportFiles())[0].score, score);
  assert.match((await page.textContent("#backup-state")) ?? "", /^Not everything is saved/);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await page.waitForSelector("body:not(.unsaved)");
  assert.equal(scoresIn(await visit.database())[0].score, score);
});

test("it plays on where storage is turned off, and says so", async (t) => {
  const before = () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const visit = await open(t, { before });
  await visit.earn(30);
  assert.equal((await visit.saveRun()).ticks, 30);
  await visit.page.waitForSelector(".unsaved #message:has-text('turned off')");
  await visit.shoot("no-storage");
});

test("it asks for its storage to persist once there is a score, and not in play", async (t) => {
  const before = () => {
    const persist = async () => {
      document.body.dataset.askedAt = document.getElementById("screen")?.ariaLabel ?? "";
    };
    Object.defineProperty(navigator, "storage", { value: { persist } });
  };
  const visit = await open(t, { before });
  await visit.earn(120);
  assert.equal(await visit.page.getAttribute("body", "data-asked-at"), null);
  await visit.saveRun();
  assert.match((await visit.page.getAttribute("body", "data-asked-at")) ?? "", /^PAUSED/);
});
