// Joins the arcade to the page, and runs it.
import { Backup, isBackup } from "./backup.js";
import { Controls } from "./controls.js";
import { Display, Fullscreen } from "./display.js";
import { element } from "./dom.js";
import { Folder, SavedFiles } from "./files.js";
import { followLinks, shareLink } from "./links.js";
import { installFolder, installZip, isZip } from "./mods.js";
import { connectedPads } from "./pads.js";
import { Sound } from "./sound.js";
import { acceptFiles, download } from "./transfer.js";

/** How long a message stays. */
const messageMilliseconds = 8000;
/** In CSS pixels. On a narrower screen, 360 lines would make the text too small. */
const phoneWidth = 500;

/** @returns {(message: string) => void} Shows a message for a while; "" takes it away. */
function messenger() {
  const box = element("message", HTMLElement);
  let timer = 0;
  return (message) => {
    box.textContent = message;
    clearTimeout(timer);
    timer = window.setTimeout(() => box.replaceChildren(), messageMilliseconds);
  };
}

/**
 * @param {import("./halfspace.js").Program} program
 * @param {import("./halfspace.js").Arcade} arcade
 * @param {File} file
 * @returns {Promise<string>} Why it cannot be watched, or "".
 */
async function watch(program, arcade, file) {
  if (file.size > program.maxReplayBytes) {
    return `${file.name}: it is too large to be a replay`;
  }
  return arcade.watch(new Uint8Array(await file.arrayBuffer()), file.name);
}

/**
 * Lights the Save button if there is something to save.
 * @param {import("./halfspace.js").Arcade} arcade
 */
function offerReplay(arcade) {
  element("save", HTMLButtonElement).disabled = !arcade.playing() && !arcade.hasReplay();
}

/**
 * Has the page's buttons, and files that are dropped on it, do their work.
 * @param {import("./halfspace.js").Program} program
 * @param {import("./halfspace.js").Arcade} arcade
 * @param {SavedFiles} files
 * @param {(message: string) => void} tell
 */
function connectTools(program, arcade, files, tell) {
  const refresh = () => {
    arcade.refresh();
    offerReplay(arcade);
  };
  // Another tab may have saved since this one was in front.
  addEventListener("focus", () => files.sync().then(refresh));
  const backup = new Backup(files, (imported) => {
    arcade.importSettings(new Folder(imported));
    refresh();
  });
  /**
   * @param {string} name
   * @param {() => Promise<void>} take
   */
  const reading = async (name, take) => {
    try {
      await take();
    } catch (error) {
      if (!(error instanceof DOMException)) {
        throw error;
      }
      tell(`${name}: it cannot be read`);
    }
  };
  acceptFiles(
    (file) =>
      reading(file.name, async () => {
        if (backup.isOpen || (await isBackup(file))) {
          arcade.interrupt();
          await backup.import(file);
        } else {
          tell(await ((await isZip(file)) ? installZip : watch)(program, arcade, file));
        }
      }),
    (folder) =>
      reading(folder.name, async () => tell(await installFolder(program, arcade, folder))),
  );
  for (const id of ["open", "save", "backup"]) {
    element(id, HTMLButtonElement).addEventListener("click", () => arcade.interrupt());
  }
  element("save", HTMLButtonElement).addEventListener("click", () => arcade.saveReplay());

  const showTrouble = () => {
    document.body.classList.toggle("unsaved", files.trouble !== "");
    tell(files.trouble && `Not saved: ${files.trouble}. Backup can export your scores.`);
  };
  files.onTrouble = showTrouble;
  showTrouble();
  return backup;
}

/**
 * Pauses whenever the player goes or loses their grip. A pause saves the score of the run, since a
 * hidden tab may be closed without a word.
 * @param {import("./halfspace.js").Arcade} arcade
 */
function pauseOnAbsence(arcade) {
  addEventListener("blur", () => arcade.interrupt());
  addEventListener("gamepaddisconnected", () => arcade.interrupt());
  // The browser's Back button may bring the page back as it was.
  addEventListener("pagehide", (event) => (event.persisted ? arcade.interrupt() : arcade.close()));
  matchMedia("(orientation: portrait)").addEventListener("change", () => arcade.interrupt());
  window.screen.orientation?.addEventListener("change", () => arcade.interrupt());
  document.addEventListener("visibilitychange", () => arcade.interrupt());
  // Escape leaves fullscreen without reaching the page, yet a player means it to pause.
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement ?? arcade.interrupt(),
  );
}

/**
 * Runs for as long as the page does, and throws if the arcade fails.
 * @param {import("./halfspace.js").Program} program
 */
export async function run(program) {
  const screen = element("screen", HTMLElement);
  const display = new Display(screen, element("picture", HTMLCanvasElement));
  const sound = new Sound(program.sampleRate);
  const fullscreen = new Fullscreen();
  const files = new SavedFiles(program);
  await files.sync();
  const tell = messenger();

  /** @type {import("./halfspace.js").Arcade} */
  const arcade = new program.Arcade({
    files,
    lines: Math.min(window.screen.width, window.screen.height) < phoneWidth ? 240 : 360,
    canFullscreen: Boolean(document.fullscreenEnabled),
    canUsePads: connectedPads() !== undefined,
    hands: () => controls.take(),
    show: display.show,
    today() {
      const now = new Date();
      return [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    },
    newSeed: () => crypto.getRandomValues(new Uint32Array(1))[0],
    keyLabel: (code) => controls.keyboard.label(code),
    rumble: (strength) => controls.rumble(strength),
    download: (name, bytes) => download(name, bytes.slice()),
    shareLink: (fields) => void shareLink(fields, tell),
  });
  const controls = new Controls(screen, arcade);
  await controls.keyboard.learnLayout();
  const backup = connectTools(program, arcade, files, tell);
  followLinks(arcade, tell);
  pauseOnAbsence(arcade);

  const fullscreenButton = element("fullscreen", HTMLButtonElement);
  fullscreenButton.hidden = !document.fullscreenEnabled;
  fullscreenButton.addEventListener("click", () => fullscreen.toggle());
  // Or the next Space would press the button again, and not fire.
  element("tools", HTMLElement).addEventListener("click", () => screen.focus());

  /** @returns {Promise<number>} In milliseconds. A hidden page gets no frames. */
  const nextFrame = () => new Promise(requestAnimationFrame);
  for (let then = await nextFrame(); ;) {
    const now = await nextFrame();
    const seconds = backup.isOpen ? 0 : (now - then) / 1000;
    const failure = arcade.advance(seconds) || arcade.draw(...display.size());
    if (failure) {
      arcade.close();
      throw new Error(failure);
    }
    then = now;
    sound.feed((frames) => arcade.mix(frames));
    if (fullscreen.follow(arcade.fullscreen())) {
      controls.toggleFullscreen();
    }
    screen.style.cursor = arcade.wantsCursor() ? "" : "none";
    // Not the tab's title, which would flicker, and be a poor name for a bookmark.
    const place = arcade.place();
    if (screen.getAttribute("aria-label") !== place) {
      screen.setAttribute("aria-label", place);
      document.body.classList.add("running");
      document.body.classList.toggle("split", arcade.splitsScreen());
      offerReplay(arcade);
      if (!arcade.playing()) {
        backup.askToPersist();
      }
    }
  }
}
