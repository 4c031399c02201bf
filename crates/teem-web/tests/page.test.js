// Links, files, storage and touch, none of which depend on the backend.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, browserWith, native, scratch, site } from "./sandbox.js";

const PAUSED = "?scene=ant-farm&tick=0";

test("the download is under 6 MB compressed", (t) => {
  const bytes = [...site.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  t.diagnostic(`${bytes} bytes with gzip`);
  assert(bytes < 6e6, `${bytes} bytes`);
});

describe("the page", () => {
  const visit = browserWith();

  test("remembers a setting over a reload", async (t) => {
    const sandbox = await visit(t, PAUSED, { viewport: { width: 1000, height: 1100 } });
    await sandbox.click("ants");
    await sandbox.click("World");
    await sandbox.click("seed home + food");
    await sandbox.point("Restart to apply the change.");
    const stored = await sandbox.page.evaluate(() => localStorage["teem/settings.toml"]);
    assert.match(stored, /seed_world = false/);

    await sandbox.page.reload();
    await sandbox.until(() => true);
    await sandbox.click("the world", 0.5, 0.36);
    await sandbox.until(({ alive }) => alive[0] === 8);
    await sandbox.click("World");
    await sandbox.click("Restart");
    const bare = native("ant-farm", 0, "--set", "world.seed_world=false").hash;
    await sandbox.until(async () => (await sandbox.hash()) === bare);
  });

  test("runs where the browser keeps nothing, and says so when it matters", async (t) => {
    const setUp = () => {
      const get = () => {
        throw new DOMException("storage is blocked", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
    };
    const sandbox = await visit(t, PAUSED, { setUp });
    await sandbox.click("rock");
    const { error } = await sandbox.until(({ error }) => error);
    assert.match(error, /will not be remembered.*storage is blocked/);
  });

  test("takes keys and a 64-bit seed from either part of its link", async (t) => {
    const seed = "9007199254740993";
    const sandbox = await visit(t, `?scene=ant-farm&seed=${seed}&utm=x#set=species.ant.count=30&tick=50`);
    assert.equal((await sandbox.until(({ tick }) => tick === 50)).seed, seed);
    const wanted = native("ant-farm", 50, "--seed", seed, "--set", "species.ant.count=30");
    assert.equal(await sandbox.hash(), wanted.hash);
  });

  test("shares a painted run as a link that replays it", async (t) => {
    const setUp = () => (navigator.clipboard.writeText = async (text) => (window.copied = text));
    const sandbox = await visit(t, "?scene=ant-farm&tick=4", { setUp });
    await sandbox.until(({ tick }) => tick === 4);
    await sandbox.click("the world", 0.5, 0.3);
    await sandbox.click("One tick");
    await sandbox.until(({ tick }) => tick === 5);
    const painted = await sandbox.hash();
    assert.notEqual(painted, native("ant-farm", 5).hash);
    await sandbox.click("Share");
    await sandbox.click("Copy a link");
    await sandbox.go(`${await sandbox.poll(() => sandbox.page.evaluate(() => window.copied))}&tick=5`);
    await sandbox.until(({ tick }) => tick === 5);
    assert.equal(await sandbox.hash(), painted);
  });

  test("zooms by the wheel", async (t) => {
    const sandbox = await visit(t, PAUSED);
    await sandbox.page.mouse.move(...(await sandbox.point("the world")));
    const before = await sandbox.until(() => true);
    await sandbox.page.mouse.wheel(0, -300);
    await sandbox.until(({ scale }) => scale > 1.2 * before.scale);
  });

  test("shows a link to copy by hand where the clipboard is refused", async (t) => {
    const setUp = () => (navigator.clipboard.writeText = () => Promise.reject(new Error("no")));
    const sandbox = await visit(t, PAUSED, { setUp });
    await sandbox.click("Share");
    await sandbox.click("Copy a link");
    assert.match(await sandbox.page.locator("dialog[open] textarea").inputValue(), /#run=./);
  });

  test("saves under a name that is typed at once", async (t) => {
    const sandbox = await visit(t, PAUSED);
    await sandbox.click("Save");
    await sandbox.point("Cancel");
    const download = sandbox.page.waitForEvent("download");
    await sandbox.page.keyboard.type("mine\n", { delay: 50 });
    assert.equal((await download).suggestedFilename(), "mine.teem");
  });

  test("opens a native save, a scene with the files that it names, and a dropped file", async (t) => {
    const sandbox = await visit(t, PAUSED);
    const { hash } = native("flock", 30, "--save", "flock.teem");
    await sandbox.open({ "flock.teem": readFileSync(path.join(scratch, "flock.teem")) });
    await sandbox.until(({ scene }) => scene === "flock");
    assert.equal(await sandbox.hash(), hash);

    await sandbox.open({
      "base.toml": 'world.map_file = "maps/box.txt"',
      "box.txt": "#a.a#\n#####",
      "box.toml": 'extends = "base.toml"',
    });
    await sandbox.until(({ scene, alive }) => scene === "box" && alive[0] === 2);

    const dataTransfer = await sandbox.page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(['extends = "bugs"'], "dropped.toml"));
      return dropped;
    });
    await sandbox.page.dispatchEvent("canvas", "drop", { dataTransfer });
    await sandbox.until(({ scene }) => scene === "dropped");
  });

  test("shows an error for a bad link, over a world that runs", async (t) => {
    const sandbox = await visit(t);
    for (const [link, why] of [
      ["?scene=<img src=x onerror=alert(1)>", /must be one of anthill/],
      ["?scene=/kept/settings.toml", /must be one of/],
      [`#scene=${"%F0".repeat(100_000)}`, /…`, and must be one of/],
      ["#run=VEVFTS1SVU4BAAAA", /this run is damaged/],
      ["?seed=-1", /seed is `-1`/],
      ["?tick=1e99", /a whole number/],
      ["?set=world.size=[32768,32768]", /a web page has 512 MiB/],
      ["?scene=slime&set=world.size=[32768,32768]", /a web page has 512 MiB/],
      ["?scene=bacteria&set=species.bacterium.count=1000000000", /a web page has 512 MiB/],
      ["?set=world.map_file=other.png", /only the files that were chosen/],
      [`#set=seed=${"[".repeat(100_000)}`, /seed/],
    ]) {
      await sandbox.go(link);
      const { error, scene } = await sandbox.until(({ tick }) => tick > 0);
      assert.match(error, why);
      assert(error.length < 1000, link.slice(0, 60));
      assert.equal(scene, "anthill");
    }
  });

  test("stays in hand on the way to a tick that it will never reach", async (t) => {
    const sandbox = await visit(t, "?scene=ant-farm&tick=18446744073709551615");
    await sandbox.until(({ tick }) => tick > 0);
    await sandbox.click("ants");
    await sandbox.click("the world", 0.5, 0.25);
    const { tick } = await sandbox.until(({ alive }) => alive[0] === 8);
    await sandbox.point("Run");
    assert.equal((await sandbox.until(() => true)).tick, tick);
  });

  test("shows an error for a bad file, and keeps its world", async (t) => {
    const sandbox = await visit(t, PAUSED);
    const before = await sandbox.hash();
    native("ant-farm", 3, "--save", "whole.teem");
    const save = readFileSync(path.join(scratch, "whole.teem"));
    for (const [name, bytes, why] of [
      ["cut.teem", save.subarray(0, 200), /damaged/],
      ["empty.teem", "", /not a teem save/],
      ["noise.toml", Buffer.from([0xc3, 0x28, 0, 255]), /not UTF-8/],
      ["loop.toml", 'extends = "loop.toml"', /at most 32 scenes/],
      ["lonely.toml", 'extends = "missing.toml"', /only the files that were chosen/],
      ["huge.toml", "world.size = [32768, 32768]", /a web page has 512 MiB/],
      ["deep.toml", `a = ${"{a=".repeat(100_000)}`, /deep\.toml/],
    ]) {
      await sandbox.open({ [name]: bytes });
      assert.match((await sandbox.until(({ error }) => error)).error, why);
      await sandbox.click("Dismiss");
      await sandbox.until(({ error }) => !error);
    }
    assert.equal(await sandbox.hash(), before);
  });
});

describe("a phone", () => {
  // Emulation alone leaves a canvas with the pixels of a plain screen.
  const visit = browserWith([`--force-device-scale-factor=${PHONE.deviceScaleFactor}`]);

  test("works by touch", async (t) => {
    const sandbox = await visit(t, PAUSED, PHONE);
    const touch = await sandbox.fingers();
    await sandbox.page.keyboard.press("0");
    await sandbox.tap("ants");
    await sandbox.tap("the world", 0.5, 0.39);
    assert.deepEqual((await sandbox.until(({ alive }) => alive[0] > 4)).alive, [8]);

    await sandbox.tap("rock");
    const [x, y] = await sandbox.point("the world", 0.5, 0.42);
    const stroke = async () => {
      const before = await sandbox.cells("#");
      await touch("touchStart", [x - 50, y]);
      await touch("touchMove", [x + 50, y]);
      await touch("touchEnd");
      await sandbox.point("the world");
      const painted = (await sandbox.cells("#")) - before;
      await sandbox.tap("Undo");
      await sandbox.point("the world");
      return painted;
    };
    const whole = await stroke();
    assert(whole > 100, `${whole} cells`);

    const before = await sandbox.hash();
    await touch("touchStart", [x - 40, y], [x + 40, y]);
    for (const reach of [40.5, 80, 120]) {
      await sandbox.point("the world");
      await touch("touchMove", [x - reach, y], [x + reach, y]);
    }
    await sandbox.point("the world");
    await touch("touchEnd");
    await sandbox.point("the world");
    assert.equal(await sandbox.hash(), before);
    const zoomed = await stroke();
    assert(zoomed > 0 && zoomed < whole / 2, `${zoomed} cells after ${whole}`);

    await sandbox.tap("Run");
    await sandbox.until(({ tick }) => tick > 0);
  });

  test("scrolls the settings from a slider, and leaves the slider alone", async (t) => {
    const sandbox = await visit(t, "?scene=wolf-sheep&tick=0", PHONE);
    const touch = await sandbox.fingers();
    const before = await sandbox.hash();
    await sandbox.tap("More");
    await sandbox.tap("Rules");
    const [x, y] = await sandbox.point("param regrow", 0.8);
    await touch("touchStart", [x, y]);
    for (const up of [10, 30, 60]) {
      await sandbox.point("the world");
      await touch("touchMove", [x + up / 10, y - up]);
    }
    await touch("touchEnd");
    assert((await sandbox.point("param regrow"))[1] < y - 20);
    assert.equal(await sandbox.hash(), before);
  });

  test("shows all of Help within the screen", async (t) => {
    const sandbox = await visit(t, PAUSED, PHONE);
    await sandbox.tap("More");
    await sandbox.tap("Help");
    const [right, bottom] = await sandbox.point("Close", 1, 1);
    assert(right < PHONE.viewport.width && bottom < PHONE.viewport.height);
    const controls = await sandbox.page.evaluate(() => window.teem.controls());
    assert.deepEqual(controls.filter(({ x, width }) => x < 0 || x + width > PHONE.viewport.width), []);
  });

  test("lets a thumb walk a creature", async (t) => {
    const ant = "set=species.ant.count=0&set=species.ant.place=[{at=[256,144]}]";
    const sandbox = await visit(t, `${PAUSED}&set=world.view=top&set=world.ground=0&${ant}`, PHONE);
    const touch = await sandbox.fingers();
    await sandbox.page.keyboard.press("v");
    await sandbox.tap("the world");
    await sandbox.tap("Be it");
    await touch("touchStart", await sandbox.point("the stick", 0.1));
    await sandbox.until(({ selected }) => selected?.[0] < 240);
    await touch("touchEnd");
  });
});
