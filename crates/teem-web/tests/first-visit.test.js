// What a new user tries first, in each browser.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { browserWith, inFirefox, native } from "./sandbox.js";

const ROOMY = { viewport: { width: 1280, height: 720 } };

function inEither(visit) {
  test("opens on a living anthill, with the native hash", async (t) => {
    const sandbox = await visit(t);
    await sandbox.until(({ tick }) => tick > 130);
    await sandbox.click("Pause");
    await sandbox.point("Run");
    const { scene, error, tick } = await sandbox.until(() => true);
    assert.deepEqual([scene, error], ["anthill", null]);
    assert.equal(await sandbox.hash(), native("anthill", tick).hash);
  });

  test("a rule is added as the world runs, a mistake is mended, and a link gives the same hash", async (t) => {
    const setUp = () => (navigator.clipboard.writeText = async (text) => (window.copied = text));
    const sandbox = await visit(t, "?scene=wolf-sheep", { setUp, ...ROOMY });
    const { keyboard } = sandbox.page;
    await sandbox.click("Rules");
    await sandbox.click("the code", 0.5, 0.1);
    await keyboard.press("Control+Home");
    await keyboard.type("@step(wolf)\ndef starve(me): me.dye()\n");
    await sandbox.click("Apply");
    const { tick, mistake } = await sandbox.until(({ mistake }) => mistake);
    assert.match(mistake, /dye/);
    await sandbox.until((status) => status.tick > tick);

    await sandbox.click("the code", 0.5, 0.1);
    for (const key of ["Control+Home", "ArrowDown", "End", ...Array(4).fill("Backspace")]) {
      await keyboard.press(key);
    }
    await keyboard.type("ie()");
    await sandbox.click("Apply");
    await sandbox.until(({ mistake, alive }) => !mistake && alive[1] === 0);

    await sandbox.click("Pause");
    await sandbox.point("Run");
    const [end, hash] = [(await sandbox.until(() => true)).tick, await sandbox.hash()];
    assert.notEqual(hash, native("wolf-sheep", end).hash);
    await sandbox.click("Share");
    await sandbox.click("Copy a link");
    await sandbox.go(`${await sandbox.poll(() => sandbox.page.evaluate(() => window.copied))}&tick=${end}`);
    await sandbox.until(({ tick }) => tick === end);
    assert.equal(await sandbox.hash(), hash);
  });

  test("an ant that is taken over digs, and a rewind plays that again", async (t) => {
    const ant = "set=species.ant.count=0&set=species.ant.place=[{at=[256,140]}]";
    const ground = "set=world={ground=0.5,relief=0,seed_world=false}";
    const sandbox = await visit(t, `?scene=ant-farm&tick=0&${ground}&${ant}`, ROOMY);
    const { keyboard } = sandbox.page;
    await sandbox.click("select");
    await sandbox.click("the world", 0.5, 0.488);
    await sandbox.click("Be it");
    for (const key of ["ArrowDown", "q"]) await keyboard.down(key);
    await sandbox.until(({ selected }) => selected?.[1] > 154);
    for (const key of ["ArrowDown", "q"]) await keyboard.up(key);
    await sandbox.click("Pause");
    await sandbox.point("Run");
    const { tick: end, selected: deepest } = await sandbox.until(() => true);

    await sandbox.click("timeline", 0.01);
    await sandbox.until(({ tick, selected }) => tick < end / 4 && selected?.[1] < 150);
    await sandbox.click("Run");
    assert.deepEqual((await sandbox.until(({ tick }) => tick >= end)).selected, deepest);
  });
}

describe("in Chromium", () => inEither(browserWith()));
describe("in Firefox", () => inEither(inFirefox()));
