// All that the player's hands can reach, gathered for each tick.
import { Keyboard } from "./keyboard.js";
import { MenuMouse } from "./mouse.js";
import { Switches } from "./switches.js";
import { TouchPad } from "./touch.js";

/** The arcade's code for each button of the Gamepad API's standard layout. */
const padCodes = [0, 1, 2, 3, 9, 10, 30, 31, 4, 6, 7, 8, 11, 12, 13, 14, 5];
/** A stick that is pushed this far shows that the pad is in use, and is not just worn. */
const deliberatePush = 2 / 3;
/** The bits of MouseEvent.buttons. */
const [left, right] = [1, 2];

/** @returns {Gamepad[]} */
function connectedPads() {
  // Some browsers offer pads only to pages that came over HTTPS.
  return (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []);
}

/** @param {Gamepad | undefined} pad */
function heldOn(pad) {
  return padCodes.filter((_, index) => pad?.buttons[index]?.pressed);
}

export class Controls {
  keyboard = new Keyboard({
    onUse: () => this.#use("keyboard"),
    onFullscreen: () => this.toggleFullscreen(),
  });
  #touch = new TouchPad(() => this.#readPads());
  #pads = [new Switches(), new Switches()];
  #mouse = new Switches();
  #menuMouse;
  /** The mouse's buttons that each pointer holds; a finger holds that of its side of the screen.
   * @type {Map<number, number>} */
  #pointers = new Map();
  /** @type {"keyboard" | "pad" | "touch"} */
  #inUse = "keyboard";
  #toggleFullscreen = false;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#menuMouse = new MenuMouse(screen);
    this.#use(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") {
        this.#use("touch");
      }
    });
    addEventListener("blur", () => this.keyboard.switches.hold([]));
    screen.addEventListener("contextmenu", (event) => event.preventDefault());
    screen.addEventListener("pointerdown", (event) => {
      screen.setPointerCapture(event.pointerId);
      this.#point(event, screen);
    });
    screen.addEventListener("pointermove", (event) => this.#point(event, screen));
    screen.addEventListener("lostpointercapture", (event) => this.#point(event, undefined));
  }

  /** Has the arcade flip its fullscreen setting in the next tick. */
  toggleFullscreen() {
    this.#toggleFullscreen = true;
  }

  /** @returns {import("./halfspace.js").Hands} */
  take() {
    const gamepads = this.#readPads();
    const [first, second] = this.#pads.map((switches, index) => {
      const [x = 0, down = 0] = gamepads[index]?.axes ?? [];
      if (heldOn(gamepads[index]).length > 0 || Math.hypot(x, down) > deliberatePush) {
        this.#use("pad");
      }
      return { ...switches.take(), x, y: -down };
    });
    const mouse = Object.values(this.#mouse.take()).flat();
    const toggleFullscreen = this.#toggleFullscreen;
    this.#toggleFullscreen = false;
    return {
      keys: this.keyboard.switches.take(),
      pads: [first, second],
      typed: this.keyboard.typed.shift() ?? 0,
      toggleFullscreen,
      padInUse: this.#inUse !== "keyboard",
      mouseLeft: mouse.includes(left),
      mouseRight: mouse.includes(right),
      mouse: this.#menuMouse.take(),
    };
  }

  /** @param {number} strength From 0 to 1. */
  rumble(strength) {
    const effect = {
      duration: 60 + 200 * strength,
      strongMagnitude: strength,
      weakMagnitude: strength,
    };
    for (const pad of this.#inUse === "pad" ? connectedPads() : []) {
      // A pad with no motors refuses, which does no harm.
      pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    }
  }

  /** @param {"keyboard" | "pad" | "touch"} device */
  #use(device) {
    this.#inUse = device;
    document.body.classList.toggle("touch", device === "touch");
  }

  #readPads() {
    const gamepads = connectedPads();
    this.#pads[0].hold([...heldOn(gamepads[0]), ...this.#touch.held()]);
    this.#pads[1].hold(heldOn(gamepads[1]));
    return gamepads;
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement | undefined} screen What the pointer is on, unless it has lifted.
   */
  #point(event, screen) {
    if (screen?.hasPointerCapture(event.pointerId)) {
      const box = screen.getBoundingClientRect();
      const side = event.clientX < box.left + box.width / 2 ? left : right;
      this.#pointers.set(event.pointerId, event.pointerType === "mouse" ? event.buttons : side);
    } else {
      this.#pointers.delete(event.pointerId);
    }
    const buttons = [...this.#pointers.values()];
    this.#mouse.hold([left, right].filter((bit) => buttons.some((each) => each & bit)));
  }
}
