// The keyboard, by the places of its keys.
import { Switches } from "./switches.js";

/**
 * @param {number} first The USB usage number of the first name.
 * @param {string} names Values of KeyboardEvent.code.
 * @returns {[string, number][]}
 */
const numbered = (first, names) => names.split(/\s+/).map((name, index) => [name, first + index]);

const codes = new Map([
  ...numbered(
    4,
    `KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS
    KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Digit0 Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash
    Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft
    ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter
    Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal
    IntlBackslash ContextMenu`,
  ),
  ...numbered(
    224,
    "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
  ),
]);

/** What the arcade makes of the keys just now.
 * @typedef {{ playing(): boolean, binds(code: number): boolean }} Claims */

/** The keys that turn others into the browser's shortcuts. */
const modifiers = [...codes]
  .filter(([name]) => /^(Control|Meta)/.test(name))
  .map(([, code]) => code);

export class Keyboard {
  switches = new Switches();
  /** The character codes of the letters and digits that have not been taken yet. @type {number[]} */
  typed = [];
  /** @type {Map<number | undefined, string>} */
  #labels = new Map();
  #claims;

  /**
   * @param {Claims} claims
   * @param {{ onUse(): void, onFullscreen(): void }} listener
   */
  constructor(claims, listener) {
    this.#claims = claims;
    // Escape goes by its label: many people move it to Caps Lock.
    const codeOf = (/** @type {KeyboardEvent} */ event) =>
      codes.get(event.key === "Escape" ? "Escape" : event.code);

    addEventListener("keydown", (event) => {
      const code = codeOf(event);
      if (code === undefined || this.#isForBrowser(event, code)) {
        return;
      }
      event.preventDefault();
      if (event.repeat) {
        return;
      }
      if (event.code === "Enter" && event.altKey) {
        listener.onFullscreen();
        return;
      }
      listener.onUse();
      this.switches.set(code, true);
      if (/^[a-z0-9]$/i.test(event.key)) {
        this.typed.push(event.key.toLowerCase().charCodeAt(0));
      }
    });
    addEventListener("keyup", (event) => this.switches.set(codeOf(event) ?? 0, false));
    // No page can take Ctrl+W from the browser, yet it may be fire and up.
    addEventListener("beforeunload", (event) => {
      if (claims.playing() && this.#holdsBoundModifier()) {
        event.preventDefault();
      }
    });
  }

  /** Asks what the player's layout prints on its keys. Only some browsers will say. */
  async learnLayout() {
    /** @type {Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */
    const { keyboard } = navigator;
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    layout?.forEach((label, name) => this.#labels.set(codes.get(name), label));
  }

  /**
   * The character code of a key's label, or 0 if it is not known or not in the arcade's font.
   * @param {number} code
   */
  label(code) {
    const label = this.#labels.get(code) ?? "";
    return /^[a-z0-9.,:;!?'\-+=/\\()[\]<>*#]$/.test(label) ? label.charCodeAt(0) : 0;
  }

  #holdsBoundModifier() {
    return modifiers.some((code) => this.switches.holds(code) && this.#claims.binds(code));
  }

  /**
   * Whether a press is the browser's: a shortcut, a move of the focus, or the working of a button.
   * @param {KeyboardEvent} event
   * @param {number} code
   */
  #isForBrowser(event, code) {
    if (document.querySelector("dialog[open]") || ["F5", "F12"].includes(event.code)) {
      return true;
    }
    if ((event.ctrlKey || event.metaKey) && !modifiers.includes(code)) {
      return !(this.#holdsBoundModifier() && (this.#claims.playing() || this.#claims.binds(code)));
    }
    const onButton =
      event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    // Shift+Tab goes back through the page's buttons, and must not leave them for the screen.
    const movesFocus =
      event.code === "Tab" || (event.key === "Shift" && event.target instanceof HTMLButtonElement);
    return !this.#claims.playing() && (onButton || movesFocus);
  }
}
