// Gamepads, as the arcade's two players hold them. A pad of the standard layout is read as it is.
// Of any other, the browser says nothing about which axis is what, so that is learnt by watching.

/** The arcade's code for each button of the Gamepad API's standard layout. */
const standardCodes = [0, 1, 2, 3, 9, 10, 30, 31, 4, 6, 7, 8, 11, 12, 13, 14, 5];
/** On another pad, buttons 12 to 15 are no d-pad. They get spare codes, to be bound. */
const otherCodes = [...standardCodes.slice(0, 12), 16, 17, 18, 19, 20];
const [up, down, left, right] = [11, 12, 13, 14];
/** What each place of a hat holds, clockwise from the top. */
const hatCodes = [
  [up],
  [up, right],
  [right],
  [right, down],
  [down],
  [down, left],
  [left],
  [left, up],
];
/** A stick that is pushed this far is meant, and is not just worn. */
const deliberatePush = 2 / 3;
/** An axis is a stick's if it lies this near the middle at first, or for this many reads. */
const [middle, restingReads] = [0.3, 30];

/** What a player holds: the codes of buttons, and a stick from -1 to 1, right and up.
 * @typedef {{ held: number[], x: number, y: number }} Grip */

/** @param {Grip} grip */
export const isWorked = ({ held, x, y }) => held.length > 0 || Math.hypot(x, y) > deliberatePush;

/**
 * A server's Permissions-Policy may forbid pads, and some browsers offer them only over HTTPS.
 * @returns {Gamepad[] | undefined} Nothing, if so.
 */
export function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => pad ?? []);
  } catch {
    return undefined;
  }
}

/** An axis of unknown use: a stick rests in the middle, a trigger at an end, a hat beyond them. */
class Axis {
  #restedFor;
  #isHat = false;
  #hasSteps = true;
  #value = 0;

  /** @param {number} first */
  constructor(first) {
    this.#restedFor = Math.abs(first) < middle ? restingReads : 0;
  }

  /** @param {number} value */
  read(value) {
    this.#value = value;
    this.#isHat ||= value > 1.1;
    this.#hasSteps &&= Number.isInteger(value);
    if (this.#restedFor < restingReads) {
      this.#restedFor = Math.abs(value) < middle ? this.#restedFor + 1 : 0;
    }
  }

  /** How far it is pushed, if it is a stick's. */
  get push() {
    return this.#restedFor === restingReads && !this.#isHat ? this.#value : 0;
  }

  /** The same, if it has only ever been -1, 0 or 1. */
  get step() {
    return this.#hasSteps ? this.push : 0;
  }

  /** The directions that it holds, if it is a hat: eight places from -1 to 1. */
  get directions() {
    return (this.#isHat && hatCodes[Math.round((this.#value + 1) * 3.5)]) || [];
  }
}

export class Pads {
  /** The Gamepad.index of each player's pad. @type {(number | undefined)[]} */
  #seats = [undefined, undefined];
  /** By Gamepad.index. @type {Map<number, Axis[]>} */
  #axes = new Map();
  /** Whether each player's pad has the tenth button, which pauses. */
  hasPause = false;

  /**
   * Each player's grip. A pad takes the first free seat when it is worked, and has it until it is
   * unplugged; so a headset that claims to be a pad takes none.
   * @returns {Grip[]}
   */
  read() {
    const pads = connectedPads() ?? [];
    const grips = new Map(pads.map((pad) => [pad.index, this.#gripOn(pad)]));
    [...this.#axes.keys()].forEach((index) => grips.has(index) || this.#axes.delete(index));
    this.#seats = this.#seats.map((index) => (grips.has(index ?? -1) ? index : undefined));
    for (const [index, grip] of grips) {
      const free = this.#seats.indexOf(undefined);
      if (free >= 0 && !this.#seats.includes(index) && isWorked(grip)) {
        this.#seats[free] = index;
      }
    }
    this.hasPause = pads.every((pad) => !this.#seats.includes(pad.index) || pad.buttons.length > 9);
    return this.#seats.map((index) => grips.get(index ?? -1) ?? { held: [], x: 0, y: 0 });
  }

  /** @param {number} strength From 0 to 1. */
  rumble(strength) {
    const effect = {
      duration: 60 + 200 * strength,
      strongMagnitude: strength,
      weakMagnitude: strength,
    };
    for (const pad of connectedPads()?.filter(({ index }) => this.#seats.includes(index)) ?? []) {
      // A pad with no motors refuses, which does no harm.
      pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    }
  }

  /**
   * @param {Gamepad} pad
   * @returns {Grip}
   */
  #gripOn(pad) {
    const pressed = (/** @type {number[]} */ codes) =>
      codes.filter((_, index) => pad.buttons[index]?.pressed);
    if (pad.mapping === "standard") {
      return { held: pressed(standardCodes), x: pad.axes[0] ?? 0, y: -(pad.axes[1] ?? 0) };
    }
    const axes = this.#axes.get(pad.index) ?? pad.axes.map((value) => new Axis(value));
    this.#axes.set(pad.index, axes);
    axes.forEach((axis, index) => axis.read(pad.axes[index] ?? 0));
    // Windows and macOS give a hat as one axis, and Linux as the last two.
    const [across, along] = axes.length > 3 ? axes.slice(-2).map((axis) => axis.step) : [];
    return {
      held: [...pressed(otherCodes), ...axes.flatMap((axis) => axis.directions)],
      x: axes[0]?.push || across || 0,
      y: -(axes[1]?.push || along || 0),
    };
  }
}
