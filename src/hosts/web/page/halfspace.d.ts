// The program that Emscripten builds from ../*.cpp. Bytes and samples that it hands out are views
// of its memory: they are good only until it is next called.

/** Keys or buttons, by the codes of records/settings/settings.hpp. */
export interface SwitchCodes {
  held: number[];
  /** Those that went down since the last tick, even if they are up again. */
  pressed: number[];
}

/** A pad's buttons, and its stick from -1 to 1: right and up. */
export interface PadState extends SwitchCodes {
  x: number;
  y: number;
}

/** `Mouse` of arcade/input/input.hpp, with its place in device pixels from the screen's top left. */
export interface MouseState {
  at: [x: number, y: number] | null;
  moved: boolean;
  click: boolean;
  back: boolean;
  held: boolean;
  wheel: number;
}

/** A finger on the picture, placed as the mouse is. */
export interface TouchPoint {
  /** Where it came down, and where it is now. */
  from: [x: number, y: number];
  at: [x: number, y: number];
  /** It came down since the last tick. */
  fresh: boolean;
}

export type Device = "keyboard" | "pad" | "touch";

/** `Devices` of arcade/input/input.hpp. */
export interface Hands {
  keys: SwitchCodes;
  /** With touch, the first is the pad on the screen. */
  pads: [PadState, PadState];
  padHasPause: boolean;
  /** The character code of a letter or digit, or 0. */
  typed: number;
  toggleFullscreen: boolean;
  inUse: Device;
  /** In device pixels. */
  fingertip: number;
  mouseLeft: boolean;
  mouseRight: boolean;
  mouse: MouseState;
  fingers: TouchPoint[];
}

/** `Storage` of records/storage.hpp. None of these may throw. */
export interface Files {
  read(name: string): Uint8Array | null;
  write(name: string, bytes: Uint8Array): void;
  remove(name: string): void;
  /** The names of the files in a folder, whose own name ends with "/". */
  list(folder: string): string[];
}

/** A file of a folder that was dropped. Its `name` is its path in there. */
export interface DroppedFile {
  name: string;
  size: number;
  bytes: Uint8Array;
}

/** What the arcade asks of the page: its storage, hands and display, and `Host` of arcade/host.hpp. */
export interface Page {
  files: Files;
  /** The resolution, until the player chooses one. */
  lines: number;
  canFullscreen: boolean;
  canUsePads: boolean;
  hands(): Hands;
  /** A picture that is `columns` wide, and its place on the screen in device pixels. */
  show(
    rgba: Uint8Array,
    columns: number,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void;
  today(): [year: number, month: number, day: number];
  newSeed(): number;
  keyLabel(code: number): number;
  rumble(strength: number): void;
  download(name: string, bytes: Uint8Array): void;
  shareLink(fields: [key: string, value: string][]): void;
}

/** `App` of arcade/app.hpp. `advance`, `draw` and `watch` return why they failed, or "". */
export interface Arcade {
  /** Runs the ticks that are due after this much more time. Call it once for each refresh. */
  advance(seconds: number): string;
  /** Calls `show` if anything has changed, for a screen of this many device pixels. */
  draw(width: number, height: number): string;
  /** Left and right in turn. */
  mix(frames: number): Int16Array;
  watch(replay: Uint8Array, name: string): string;
  /** Shows a friend's dare, or returns why not. */
  followLink(fields: [key: string, value: string][]): string;
  /** Each installs a mod, and returns why it could not, or "". */
  installZip(zip: Uint8Array, name: string): string;
  installFolder(files: DroppedFile[], name: string): string;
  /** Whether a replay goes with what is on the screen. It may read a file. */
  hasReplay(): boolean;
  /** Hands that replay to `download`. */
  saveReplay(): void;
  /** Takes from another folder each option that the player has not changed here. */
  importSettings(from: Files): void;
  /** Reads the settings and the scores again. */
  refresh(): void;
  interrupt(): void;
  close(): void;
  place(): string;
  playing(): boolean;
  /** Whether a race for two is open, for which the arcade draws a touch screen's pads itself. */
  splitsScreen(): boolean;
  /** Whether the key with this code works a control. */
  binds(code: number): boolean;
  wantsCursor(): boolean;
  fullscreen(): boolean;
}

/** How many scores were new, and what was wrong with a file that had to be salvaged. */
export interface Merged {
  added: number;
  damage?: string;
}

export interface Program {
  Arcade: new (page: Page) => Arcade;
  sampleRate: number;
  maxReplayBytes: number;
  maxModZipBytes: number;
  maxModEntries: number;
  stackBytes: number;
  /** `merge_scores` of records/scores/score_book.hpp. */
  mergeScores(from: Files, into: Files): Merged | { error: string };
  /** Plays a replay through, and hashes its last state and its last frame at 640x360. */
  verify(
    replay: Uint8Array,
    name: string,
  ): { state_hash: string; frame_hash: string; simd: string } | { error: string };
}

export default function load(): Promise<Program>;
