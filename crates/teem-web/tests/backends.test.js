// What must hold on WebGPU and on the CPU alike, and the ways from the first to the second.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { WEBGPU, browserWith, builtInScenes, native } from "./sandbox.js";

function onEither(visit, backend, scenes, ticks) {
  // It opens paused, since a software card's ticks of ants would hold up every click.
  test("opens the ant farm, paints, drops ants, and saves for the native program", async (t) => {
    const sandbox = await visit(t, "?scene=ant-farm&tick=1");
    const first = await sandbox.until(({ tick }) => tick === 1);
    assert.deepEqual(
      [first.scene, first.backend, first.fallback, first.error, first.alive],
      ["ant-farm", backend, null, null, [4]],
    );
    await sandbox.point("Run");
    const { tick: paused } = await sandbox.until(() => true);
    assert.equal(await sandbox.hash(), native("ant-farm", paused).hash);

    const rock = await sandbox.cells("#");
    await sandbox.click("rock");
    await sandbox.click("the world", 0.3, 0.25);
    await sandbox.click("ants");
    await sandbox.click("the world", 0.7, 0.25);
    await sandbox.until(({ alive }) => alive[0] === 8);
    // A disc of the first brush size.
    assert.equal((await sandbox.cells("#")) - rock, 45);

    const save = await sandbox.save();
    await sandbox.click("One tick");
    const status = await sandbox.until(({ tick }) => tick === paused + 1);
    assert.deepEqual([status.backend, await sandbox.hash()], [backend, native(save, 1).hash]);
  });

  for (const scene of scenes) {
    test(`${scene} reaches the native hash at tick ${ticks}`, async (t) => {
      const sandbox = await visit(t, `?scene=${scene}&seed=41&tick=${ticks}`);
      let status = await sandbox.until(({ tick, error }) => tick === ticks || error);
      // On a busy machine a software GPU is so slow that the page pauses. It can still be stepped.
      const isPaused = /holds the page up/.test(status.error);
      while (isPaused && status.tick < ticks) {
        const before = status.tick;
        await sandbox.click("One tick");
        status = await sandbox.until(({ tick }) => tick > before);
      }
      const error = isPaused ? null : status.error;
      assert.deepEqual([error, status.fallback, status.backend], [null, null, backend]);
      assert.equal(await sandbox.hash(), native(scene, ticks, "--seed", 41).hash);
    });
  }
}

describe("without WebGPU", () => {
  const scenes = builtInScenes();
  assert(scenes.includes("ant-farm") && scenes.includes("vicsek"));
  onEither(browserWith(), "cpu", scenes, 100);
});

describe("with WebGPU", () => {
  const visit = browserWith(WEBGPU);
  // With the farm, one for each body: a software card compiles the shaders anew on every visit.
  onEither(visit, "gpu", ["bacteria", "vicsek", "burrow", "wolf-sheep"], 20);

  test("a link can ask for the CPU", async (t) => {
    const sandbox = await visit(t, "?backend=cpu");
    assert.equal((await sandbox.until(({ tick }) => tick > 0)).backend, "cpu");
  });

  async function assertCpuTookOver(t, setUp, why) {
    const sandbox = await visit(t, "?scene=bacteria&tick=3", { setUp });
    const status = await sandbox.until(({ tick, fallback }) => tick === 3 && fallback);
    assert.match(status.fallback, why);
    assert.deepEqual([status.backend, await sandbox.hash()], ["cpu", native("bacteria", 3).hash]);
  }

  test("the CPU takes over in a browser that blurs its canvases", (t) => {
    const blur = () => {
      const context = OffscreenCanvasRenderingContext2D.prototype;
      const { getImageData } = context;
      context.getImageData = function (...area) {
        const image = getImageData.apply(this, area);
        image.data[1000] ^= 1;
        return image;
      };
    };
    return assertCpuTookOver(t, blur, /alters what is read/);
  });

  test("the CPU takes over from a card that computes wrongly", (t) => {
    const idle = () => {
      const pass = GPUComputePassEncoder.prototype;
      const { setPipeline, dispatchWorkgroups } = pass;
      pass.setPipeline = function (pipeline) {
        this.counts = pipeline.label === "count";
        setPipeline.call(this, pipeline);
      };
      pass.dispatchWorkgroups = function (...size) {
        if (this.counts) dispatchWorkgroups.apply(this, size);
      };
    };
    return assertCpuTookOver(t, idle, /differ from the CPU's/);
  });

  test("the CPU goes on from a card that drops a submission", async (t) => {
    const sandbox = await visit(t, "?scene=bacteria&tick=3");
    assert.equal((await sandbox.until(({ tick }) => tick === 3)).backend, "gpu");
    await sandbox.point("One tick");
    await sandbox.page.evaluate(() => {
      const { submit } = GPUQueue.prototype;
      GPUQueue.prototype.submit = () => (GPUQueue.prototype.submit = submit);
    });
    await sandbox.click("One tick");
    const status = await sandbox.until(({ tick, fallback }) => tick === 4 && fallback);
    assert.match(status.fallback, /dropped work/);
    assert.deepEqual([status.backend, await sandbox.hash()], ["cpu", native("bacteria", 4).hash]);
  });

  test("the CPU goes on from a card that is lost", async (t) => {
    const setUp = () => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (wanted) {
        return (window.device = await requestDevice.call(this, wanted));
      };
    };
    const sandbox = await visit(t, "?scene=bacteria", { setUp });
    assert.equal((await sandbox.until(({ tick }) => tick > 2)).backend, "gpu");
    await sandbox.page.evaluate(() => window.device.destroy());
    const lost = await sandbox.until(({ backend }) => backend === "cpu");
    // On a busy machine a software card is so slow that the page pauses the world.
    await sandbox.point("the world");
    if ((await sandbox.until(() => true)).paused) await sandbox.page.keyboard.press("Space");
    await sandbox.point("Pause");
    await sandbox.until(({ tick }) => tick > lost.tick);
    await sandbox.page.keyboard.press("Space");
    await sandbox.point("Run");
    const { tick } = await sandbox.until(({ paused }) => paused);
    assert.equal(await sandbox.hash(), native("bacteria", tick).hash);
  });
});
