// Every finger on the picture, for the pads that the arcade draws there.
import { placeOn } from "./mouse.js";

export class Fingers {
  /** @type {Map<number, import("./halfspace.js").TouchPoint & { lifted: boolean }>} */
  #fingers = new Map();

  /** @param {HTMLElement} screen It captures each pointer that comes down on it. */
  constructor(screen) {
    screen.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") {
        const at = placeOn(screen, event);
        this.#fingers.set(event.pointerId, { from: at, at, fresh: true, lifted: false });
      }
    });
    screen.addEventListener("pointermove", (event) => {
      const finger = this.#fingers.get(event.pointerId);
      if (finger) {
        finger.at = placeOn(screen, event);
      }
    });
    screen.addEventListener("lostpointercapture", (event) => {
      const finger = this.#fingers.get(event.pointerId);
      // A tap shorter than a tick still counts.
      if (finger?.fresh) {
        finger.lifted = true;
      } else {
        this.#fingers.delete(event.pointerId);
      }
    });
  }

  /** @returns {import("./halfspace.js").TouchPoint[]} Those of one tick. */
  take() {
    const all = [...this.#fingers.values()].map(({ from, at, fresh }) => ({ from, at, fresh }));
    for (const [id, finger] of this.#fingers) {
      finger.fresh = false;
      if (finger.lifted) {
        this.#fingers.delete(id);
      }
    }
    return all;
  }
}
