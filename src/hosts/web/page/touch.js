// The pad that is drawn on a touch screen.
import { Switches } from "./switches.js";

/** The codes of the d-pad, anticlockwise from the right. */
const directions = [14, 11, 13, 12];
/** Of the d-pad's radius: how far from the middle a thumb starts to count. */
const deadZone = 0.2;
/** In degrees either side of a direction. Diagonals get less room, so that menus do not slip. */
const reach = 62;

/**
 * @param {Element} cross
 * @param {PointerEvent} finger
 */
function directionsAt(cross, finger) {
  const box = cross.getBoundingClientRect();
  const x = (2 * (finger.clientX - box.left)) / box.width - 1;
  const y = 1 - (2 * (finger.clientY - box.top)) / box.height;
  const degrees = (Math.atan2(y, x) * 180) / Math.PI;
  const away = (/** @type {number} */ from) => Math.abs(((degrees - from + 540) % 360) - 180);
  return Math.hypot(x, y) < deadZone ? [] : directions.filter((_, turn) => away(90 * turn) < reach);
}

/**
 * The button under a finger, which may have slid there from another.
 * @param {PointerEvent} finger
 */
function buttonAt(finger) {
  const under = document.elementFromPoint(finger.clientX, finger.clientY);
  const code = under?.closest(".key")?.getAttribute("data-code");
  return code ? [Number(code)] : [];
}

/** Follows each finger from where it came down: one that began on the d-pad steers until it lifts. */
export class TouchPad {
  /** The codes that each finger holds. @type {Map<number, number[]>} */
  #fingers = new Map();
  switches = new Switches();

  constructor() {
    for (const part of document.querySelectorAll("#cross, .key")) {
      const follow = (/** @type {Event} */ event) => {
        const finger = /** @type {PointerEvent} */ (event);
        if (finger.type === "pointerdown") {
          part.setPointerCapture(finger.pointerId);
        } else if (!this.#fingers.has(finger.pointerId)) {
          return;
        }
        const held = part.id === "cross" ? directionsAt(part, finger) : buttonAt(finger);
        this.#fingers.set(finger.pointerId, held);
        this.#changed();
      };
      part.addEventListener("pointerdown", follow);
      part.addEventListener("pointermove", follow);
      part.addEventListener("lostpointercapture", (event) => {
        this.#fingers.delete(/** @type {PointerEvent} */ (event).pointerId);
        this.#changed();
      });
      part.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  #changed() {
    const held = [...this.#fingers.values()].flat();
    for (const lamp of document.querySelectorAll("[data-code]")) {
      lamp.classList.toggle("held", held.includes(Number(lamp.getAttribute("data-code"))));
    }
    this.switches.hold(held);
  }
}
