// All that the player's hands can reach, gathered for each tick.
import { Fingers } from "./fingers.js";
import { Keyboard } from "./keyboard.js";
import { MenuMouse } from "./mouse.js";
import { Pads, isWorked } from "./pads.js";
import { Switches } from "./switches.js";
import { TouchPad } from "./touch.js";

/** In CSS pixels: what a finger can hit. */
const fingertip = 44;
/** The bits of MouseEvent.buttons. */
const [left, right] = [1, 2];

export class Controls {
  keyboard;
  #touch = new TouchPad();
  #gamepads = new Pads();
  #pads = [new Switches(), new Switches()];
  #mouse = new Switches();
  #menuMouse;
  #fingers;
  /** The mouse's buttons that each pointer holds; a finger holds that of its side of the screen.
   * @type {Map<number, number>} */
  #pointers = new Map();
  /** @type {import("./halfspace.js").Device} */
  #inUse = "keyboard";
  #toggleFullscreen = false;

  /**
   * @param {HTMLElement} screen
   * @param {import("./keyboard.js").Claims} claims
   */
  constructor(screen, claims) {
    this.keyboard = new Keyboard(claims, {
      onUse: () => {
        this.#use("keyboard");
        screen.focus();
      },
      onFullscreen: () => this.toggleFullscreen(),
    });
    this.#menuMouse = new MenuMouse(screen);
    this.#fingers = new Fingers(screen);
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
    const grips = this.#gamepads.read();
    if (grips.some(isWorked)) {
      this.#use("pad");
    }
    const [first, second] = grips.map(({ held, x, y }, player) => {
      this.#pads[player].hold(held);
      return { ...this.#pads[player].take(), x, y };
    });
    const touchPad = { ...this.#touch.switches.take(), x: 0, y: 0 };
    const mouse = Object.values(this.#mouse.take()).flat();
    const toggleFullscreen = this.#toggleFullscreen;
    this.#toggleFullscreen = false;
    return {
      keys: this.keyboard.switches.take(),
      pads: [this.#inUse === "touch" ? touchPad : first, second],
      padHasPause: this.#gamepads.hasPause,
      typed: this.keyboard.typed.shift() ?? 0,
      toggleFullscreen,
      inUse: this.#inUse,
      fingertip: fingertip * devicePixelRatio,
      mouseLeft: mouse.includes(left),
      mouseRight: mouse.includes(right),
      mouse: this.#menuMouse.take(),
      fingers: this.#fingers.take(),
    };
  }

  /** @param {number} strength From 0 to 1. */
  rumble(strength) {
    if (this.#inUse === "pad") {
      this.#gamepads.rumble(strength);
    }
  }

  /** @param {import("./halfspace.js").Device} device */
  #use(device) {
    this.#inUse = device;
    document.body.classList.toggle("touch", device === "touch");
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
