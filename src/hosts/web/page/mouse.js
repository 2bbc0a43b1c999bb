// The mouse, or a finger on the picture, as it works the menus.

/** In CSS pixels: how far a touch pad scrolls for one notch of a wheel. */
const notch = 40;
/** The values of MouseEvent.button. */
const [leftButton, rightButton] = [0, 2];

const nothing = { moved: false, click: false, back: false, wheel: 0 };

/**
 * In device pixels from the screen's top left.
 * @param {HTMLElement} screen
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function placeOn(screen, event) {
  const box = screen.getBoundingClientRect();
  return [
    (event.clientX - box.left) * devicePixelRatio,
    (event.clientY - box.top) * devicePixelRatio,
  ];
}

export class MenuMouse {
  /** @type {import("./halfspace.js").MouseState} */
  #state = { ...nothing, at: null, held: false };
  #scrolled = 0;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    const place = (/** @type {MouseEvent} */ event) => {
      // A click keeps its own place until it has been taken.
      if (!this.#state.click) {
        this.#state.at = placeOn(screen, event);
      }
    };
    screen.addEventListener("pointermove", (event) => {
      place(event);
      this.#state.moved ||= event.pointerType === "mouse";
    });
    screen.addEventListener("pointerdown", (event) => {
      place(event);
      this.#state.click ||= event.button === leftButton;
      this.#state.back ||= event.button === rightButton;
      this.#state.held ||= event.button === leftButton;
    });
    screen.addEventListener("lostpointercapture", () => {
      this.#state.held = false;
    });
    screen.addEventListener("pointerleave", () => {
      this.#state.at = this.#state.click ? this.#state.at : null;
    });
    screen.addEventListener(
      "wheel",
      (event) => {
        const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
        this.#scrolled += inPixels ? event.deltaY : notch * Math.sign(event.deltaY);
        if (Math.abs(this.#scrolled) >= notch) {
          this.#state.wheel = -Math.sign(this.#scrolled);
          this.#scrolled = 0;
        }
      },
      { passive: true },
    );
  }

  /** What has happened since the last tick. */
  take() {
    const state = this.#state;
    this.#state = { ...nothing, at: state.at, held: state.held };
    return state;
  }
}
