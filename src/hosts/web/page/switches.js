// Keys and buttons between one tick and the next.

/** Remembers a press until it is taken, so that a tap shorter than a tick still counts. */
export class Switches {
  /** @type {Set<number>} */
  #held = new Set();
  /** @type {Set<number>} */
  #pressed = new Set();

  /**
   * @param {number} code
   * @param {boolean} down
   */
  set(code, down) {
    if (!down) {
      this.#held.delete(code);
    } else if (!this.#held.has(code)) {
      this.#held.add(code);
      this.#pressed.add(code);
    }
  }

  /**
   * Holds these, and lets go of all others.
   * @param {number[]} codes
   */
  hold(codes) {
    for (const code of [...this.#held, ...codes]) {
      this.set(code, codes.includes(code));
    }
  }

  /** @param {number} code */
  holds(code) {
    return this.#held.has(code);
  }

  /** @returns {import("./halfspace.js").SwitchCodes} */
  take() {
    const codes = { held: [...this.#held], pressed: [...this.#pressed] };
    this.#pressed.clear();
    return codes;
  }
}
