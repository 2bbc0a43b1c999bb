// Starts the arcade, or says why not. The rest is loaded only in a browser that can parse it.
import { arcadeTitle } from "./brand.js";
import { element } from "./dom.js";

/** A module of one function, which holds a SIMD instruction and a try block. */
const probe = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0], // "\0asm", version 1
  ...[1, 4, 1, 96, 0, 0, 3, 2, 1, 0], // its type takes and returns nothing
  ...[10, 12, 1, 10, 0, 6, 64, 65, 0, 253, 15, 26, 11, 11], // try (drop (i8x16.splat 0))
);

/** @param {string} text */
function stop(text) {
  element("notice", HTMLElement).textContent = text;
  document.body.className = "stopped";
}

async function start() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(probe)) {
    stop(
      `This browser cannot run ${arcadeTitle}, which needs WebAssembly with SIMD and exceptions. ` +
        "Chrome 95, Firefox 100, Safari 16.4 and later versions have them.",
    );
    return;
  }
  const [{ run }, { default: load }] = await Promise.all([
    import("./cabinet.js"),
    import("./halfspace.js"),
  ]);
  await run(await load());
}

start().catch((error) => {
  stop(`${arcadeTitle} has stopped: ${error instanceof Error ? error.message : error}`);
});
