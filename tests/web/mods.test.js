// Mods that are dropped on the page.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, native, output, serve } from "./site.js";
import { Visit, until } from "./visit.js";

const address = await serve();
const browser = await launch();
after(() => browser.close());

test("the example mod, packed and dropped, outlasts the page and plays", async (t) => {
  const zip = join(output, "slalom.zip");
  native("pack", fileURLToPath(new URL("../../examples/mod", import.meta.url)), "--out", zip);
  const visit = await Visit.open(t, browser, address, { stepped: true });
  await visit.drop(zip);
  await visit.reach(/^MODS: The Slalom/);
  await visit.shoot("mods");
  await until(async () => "mods.toml" in (await visit.database()));
  await visit.reload();
  await visit.choose("PLAY");
  await visit.choose("START", /^PLAYING/);
  await visit.frames(20, 10);
  await visit.shoot("mod");
  const verdict = /** @type {{ changed?: string[] }} */ (await visit.save());
  assert(verdict.changed?.includes("fortress/maps/bastion.toml"));
});

test("a folder is a mod too, and what it says stays text", async (t) => {
  const folder = join(output, "loose");
  mkdirSync(join(folder, "invaders"), { recursive: true });
  writeFileSync(join(folder, "mod.toml"), "name = '<img src=x>'");
  writeFileSync(join(folder, "invaders/rules.toml"), "'<img src=y>' = 1");
  const visit = await Visit.open(t, browser, address, { stepped: true });
  await visit.drop(folder);
  await visit.page.locator("#message", { hasText: "unknown key '<img src=y>'" }).textContent();
  assert.equal(await visit.page.locator("#message *").count(), 0);
  writeFileSync(join(folder, "invaders/rules.toml"), "score.creature = 25");
  await visit.drop(folder);
  await visit.reach(/^MODS: <img src=x>/);
});
