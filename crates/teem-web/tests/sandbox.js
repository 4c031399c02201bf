// The built page in a browser, and the native program that it is held equal to.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const { TEEM, TEEM_SITE, CHROMIUM, FIREFOX, PATH } = process.env;
assert(TEEM && TEEM_SITE, "run these tests with: scripts/web test");

/** A software card on a busy machine can take minutes over a shader. */
const PATIENCE_MS = { card: 300_000, plain: 120_000 };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const FLAGS = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
export const DESKTOP = { viewport: { width: 1000, height: 720 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

/** The site's files by name. */
export const site = new Map(
  readdirSync(TEEM_SITE).map((name) => [name, readFileSync(path.join(TEEM_SITE, name))]),
);

export const scratch = mkdtempSync(path.join(tmpdir(), "teem-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function teem(...words) {
  return execFileSync(TEEM, words.map(String), { encoding: "utf8", cwd: scratch });
}

/** The summary of `teem run`. */
export function native(scene, ticks, ...more) {
  return JSON.parse(teem("run", scene, "--ticks", ticks, "--backend", "cpu", "--json", ...more));
}

export function builtInScenes() {
  return teem("scenes").match(/^[a-z][a-z-]*(?= {2})/gm);
}

function onPath(program) {
  return PATH.split(path.delimiter).map((folder) => path.join(folder, program)).find(existsSync);
}

export function browserWith(flags = []) {
  const executablePath = CHROMIUM || onPath("chromium");
  const launch = () => chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
  return visitor(launch, flags === WEBGPU ? PATIENCE_MS.card : PATIENCE_MS.plain);
}

export function inFirefox() {
  const executablePath = FIREFOX || onPath("firefox-esr");
  const firefoxUserPrefs = { "webgl.force-enabled": true };
  const launch = () => firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  return visitor(launch, PATIENCE_MS.plain);
}

/** Serves the site on loopback, and runs a browser for the tests of the enclosing suite. */
function visitor(launch, patience) {
  // Under a folder, as most hosts would have it.
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].replace("/teem/", "") || "index.html";
    const type = TYPES[path.extname(name)] ?? "text/plain";
    response.writeHead(site.has(name) ? 200 : 404, { "content-type": type }).end(site.get(name));
  });
  let browser;
  before(async () => {
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    server.close();
  });

  /** A first visit, which fails the test if it logs an error. `setUp` runs before the page does. */
  return async (test, link = "", { setUp, ...device } = {}) => {
    const context = await browser.newContext({ ...DESKTOP, ...device });
    context.setDefaultTimeout(patience);
    // A visit begins on a blank page, which lacks what these reach for.
    if (setUp) await context.addInitScript(`if (location.host) (${setUp})();`);
    const home = `http://127.0.0.1:${server.address().port}/teem/`;
    const sandbox = new Sandbox(await context.newPage(), home, patience);
    test.after(async () => {
      await context.close();
      assert.deepEqual(sandbox.errors, []);
    });
    await sandbox.go(link);
    return sandbox;
  };
}

class Sandbox {
  constructor(page, home, patience, errors = []) {
    Object.assign(this, { page, home, patience, errors });
    page.on("console", (line) => line.type() === "error" && this.errors.push(line.text()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  async go(link) {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(link, this.home).href);
    await this.until(() => true);
  }

  /** Another tab of the same browser, whose errors count as this one's. */
  async tab(link) {
    const page = await this.page.context().newPage();
    const tab = new Sandbox(page, this.home, this.patience, this.errors);
    await tab.go(link);
    return tab;
  }

  /** The first status that `holds` for. */
  async until(holds) {
    return this.poll(async () => {
      const status = await this.page.evaluate(() => window.teem?.status());
      this.last = status;
      return status && (await holds(status)) && status;
    });
  }

  async poll(look) {
    for (const end = Date.now() + this.patience; Date.now() < end; await sleep(50)) {
      assert.doesNotMatch(await this.page.textContent("#message"), /has stopped/);
      const seen = await look();
      if (seen) return seen;
    }
    assert.fail(`it never came; the last status was ${JSON.stringify(this.last)}`);
  }

  hash() {
    return this.page.evaluate(() => window.teem.hash());
  }

  /** A point of the control with this label, as shares of its size, once it holds still. */
  async point(label, across = 0.5, down = 0.5) {
    let earlier;
    const at = await this.poll(async () => {
      const controls = await this.page.evaluate(async () => {
        window.teem.controls();
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        return window.teem.controls();
      });
      // A button's key follows its name.
      const found =
        controls.findLast((control) => control.label === label) ??
        controls.findLast((control) => control.label.replace(/ \S+$/, "") === label);
      const isStill = JSON.stringify(found) === earlier;
      earlier = JSON.stringify(found);
      return isStill && found;
    });
    return [at.x + across * at.width, at.y + down * at.height];
  }

  async click(...where) {
    await this.page.mouse.click(...(await this.point(...where)));
  }

  async tap(...where) {
    await this.page.touchscreen.tap(...(await this.point(...where)));
  }

  /** A function that puts real fingers on the screen, moves them or lifts them. */
  async fingers() {
    const input = await this.page.context().newCDPSession(this.page);
    return (type, ...points) => {
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      return input.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
  }

  /** Saves through the dialog, and returns the downloaded file's path. */
  async save() {
    const download = this.page.waitForEvent("download");
    await this.page.keyboard.press("Control+s");
    await this.click("Save");
    const file = path.join(scratch, (await download).suggestedFilename());
    await (await download).saveAs(file);
    return file;
  }

  /** Opens files, given as contents by name, through the browser's chooser. */
  async open(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open");
    const chosen = ([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
    await (await chooser).setFiles(Object.entries(files).map(chosen));
  }

  /** How many cells have a letter, as the native program reads them from a save. */
  async cells(letter) {
    native(await this.save(), 0, "--dump", "dump");
    return readFileSync(path.join(scratch, "dump/cells.txt"), "utf8").split(letter).length - 1;
  }
}
