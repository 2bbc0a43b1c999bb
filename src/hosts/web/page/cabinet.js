// Joins the arcade to the page, and runs it.
import { Controls } from "./controls.js";
import { Display, Fullscreen } from "./display.js";
import { element } from "./dom.js";
import { files } from "./files.js";
import { acceptReplays, offerReplay } from "./replays.js";
import { Sound } from "./sound.js";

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
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes ? arcade.watch(new Uint8Array(bytes), file.name) : `${file.name}: it cannot be read`;
}

/**
 * Pauses whenever the player goes, and saves the score of a run when the page does.
 * @param {import("./halfspace.js").Arcade} arcade
 */
function pauseOnAbsence(arcade) {
  addEventListener("blur", () => arcade.interrupt());
  addEventListener("gamepaddisconnected", () => arcade.interrupt());
  addEventListener("pagehide", () => arcade.close());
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
  const controls = new Controls(screen);
  const sound = new Sound(program.sampleRate);
  const fullscreen = new Fullscreen();
  await controls.keyboard.learnLayout();

  const arcade = new program.Arcade({
    files,
    lines: Math.min(window.screen.width, window.screen.height) < phoneWidth ? 240 : 360,
    hands: () => controls.take(),
    show: display.show,
    today() {
      const now = new Date();
      return [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    },
    newSeed: () => crypto.getRandomValues(new Uint32Array(1))[0],
    keyLabel: (code) => controls.keyboard.label(code),
    rumble: (strength) => controls.rumble(strength),
    runEnded: offerReplay,
  });
  const tell = messenger();
  acceptReplays(async (file) => tell(await watch(program, arcade, file)));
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
    const failure = arcade.advance((now - then) / 1000) || arcade.draw(...display.size());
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
    }
  }
}
