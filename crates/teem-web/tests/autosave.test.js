// Autosaves in the browser's database, which all of the page's tabs share.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { browserWith, native, scratch } from "./sandbox.js";

const PAUSED = "?scene=ant-farm&tick=0";
const TALL = { viewport: { width: 1000, height: 1100 } };
const FOLDER = "/kept/autosave/";

/** Adds files to the database, and then gives the bytes of all that it holds, by name. */
async function stored(sandbox, added = {}) {
  const lists = Object.entries(added).map(([name, bytes]) => [FOLDER + name, [...bytes]]);
  const files = await sandbox.page.evaluate(async (lists) => {
    const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await answer(indexedDB.open("teem", 1));
    const store = database.transaction("files", "readwrite").objectStore("files");
    lists.forEach(([path, bytes]) => store.put(Uint8Array.from(bytes), path));
    const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
    database.close();
    return paths.map((path, i) => [path, [...contents[i]]]);
  }, lists);
  return new Map(files.map(([path, bytes]) => [path.replace(FOLDER, ""), Buffer.from(bytes)]));
}

/** The hashes of the stored worlds, as the native program reads them. */
async function hashes(sandbox) {
  const hashOf = (bytes) => {
    writeFileSync(path.join(scratch, "kept.teem"), bytes);
    return native("kept.teem", 0).hash;
  };
  return [...(await stored(sandbox)).values()].map(hashOf).sort();
}

/** Has the page keep its world, as when it closes, and gives that world's hash. */
async function leave(sandbox) {
  await sandbox.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await stored(sandbox);
  return sandbox.hash();
}

async function addAnts(sandbox, across = 0.5) {
  await sandbox.click("ants");
  // The counts come with a frame, so they are read once the page holds still.
  await sandbox.point("the world");
  const [before] = (await sandbox.until(() => true)).alive;
  await sandbox.click("the world", across, 0.36);
  await sandbox.until(({ alive }) => alive[0] === before + 4);
}

async function goOn(sandbox, hash) {
  await sandbox.click("Go on with it");
  await sandbox.until(async () => (await sandbox.hash()) === hash);
}

async function oneTick(sandbox) {
  const before = await sandbox.until(() => true);
  await sandbox.click("One tick");
  await sandbox.until(({ tick }) => tick === before.tick + 1);
}

describe("autosave", () => {
  const visit = browserWith();

  test("keeps the world of each of two tabs", async (t) => {
    const first = await visit(t, PAUSED, TALL);
    const second = await first.tab(PAUSED);
    const latest = [];
    for (const round of [0, 1]) {
      for (const [index, tab] of [first, second].entries()) {
        await addAnts(tab, 0.3 + 0.2 * index + 0.1 * round);
        latest[index] = await leave(tab);
      }
      assert.deepEqual(await hashes(first), [...latest].sort());
    }

    // A third tab takes the second's world further, and the second still keeps its own.
    const third = await first.tab(PAUSED);
    await goOn(third, latest[1]);
    await oneTick(third);
    latest.push(await leave(third));
    await second.point("Run");
    await leave(second);
    assert.deepEqual(await hashes(first), [...latest].sort());
  });

  test("keeps a restored world's progress in that world's place", async (t) => {
    const sandbox = await visit(t, PAUSED, TALL);
    await addAnts(sandbox);
    let hash = await leave(sandbox);
    for (const change of [oneTick, addAnts]) {
      await sandbox.go(PAUSED);
      await goOn(sandbox, hash);
      await change(sandbox);
      hash = await leave(sandbox);
      assert.deepEqual(await hashes(sandbox), [hash]);
    }
  });

  test("keeps the later world when time goes back", async (t) => {
    const sandbox = await visit(t, PAUSED, TALL);
    await addAnts(sandbox);
    await oneTick(sandbox);
    const later = await sandbox.hash();
    await sandbox.click("Undo");
    await sandbox.until(({ tick, alive }) => tick === 0 && alive[0] === 4);
    const both = [await leave(sandbox), later];
    assert.deepEqual(await hashes(sandbox), both.sort());
  });

  test("offers a file of the first release, and leaves one of a newer release alone", async (t) => {
    const sandbox = await visit(t, PAUSED, TALL);
    const file = fileURLToPath(new URL("../../teem-sim/tests/stored/format-1.teem", import.meta.url));
    const [old, newer] = [readFileSync(file), readFileSync(file)];
    newer.writeUInt32LE(99, 8);
    await stored(sandbox, { "edited-1.teem": newer, "edited-2.teem": old });
    await sandbox.go(PAUSED);
    assert.match((await sandbox.until(({ error }) => error)).error, /from a newer teem/);
    await goOn(sandbox, native(file, 0).hash);
    await leave(sandbox);
    const files = await stored(sandbox);
    assert.deepEqual([files.size, files.get("edited-1.teem")], [2, newer]);
  });

  test("holds on to the earlier file if the browser refuses the new one", async (t) => {
    const sandbox = await visit(t, PAUSED, TALL);
    await addAnts(sandbox);
    const earlier = await leave(sandbox);
    await sandbox.page.evaluate(() => {
      // A second `add` of one key fails only later, as a write to a full disk does.
      IDBObjectStore.prototype.put = function (...entry) {
        this.add(...entry);
        this.add(...entry);
      };
    });
    await addAnts(sandbox);
    await leave(sandbox);
    assert.match((await sandbox.until(({ error }) => error)).error, /did not keep this world/);
    assert.deepEqual(await hashes(sandbox), [earlier]);
  });
});
