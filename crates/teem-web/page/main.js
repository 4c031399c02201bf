// Starts the module on the page's canvas, and shows why if it cannot go on.

import * as clipboard from "./clipboard.js";
import * as files from "./files.js";
import load, * as teem from "./teem.js";

const canvas = document.querySelector("canvas");
const cover = document.querySelector("main");
let stopped = false;

/** Only the first cause is shown, since the rest follow from it. */
function stop(cause) {
  if (stopped) return;
  stopped = true;
  const why = String(cause?.message ?? cause).slice(0, 600);
  document.querySelector("#message").textContent = `teem has stopped: ${why}`;
  cover.hidden = document.querySelector("#afresh").hidden = false;
}

/** The names and values after `?`, and then those after `#`, which no server sees. */
function linkParts() {
  return [location.search, location.hash].flatMap((part) =>
    [...new URLSearchParams(part.slice(1))].flat(),
  );
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("this browser has no WebGL2, or it is switched off");
  }
  await Promise.all([load(), files.recall()]);
  await teem.start(canvas, linkParts(), stop);
  files.listen({ chosen: teem.open, failed: teem.complain });
  clipboard.listen(teem.tell);
  addEventListener("hashchange", () => location.reload());
  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && !stopped && teem.leave());
  addEventListener("pagehide", () => stopped || teem.leave());
  window.teem = {
    status: () => JSON.parse(teem.status()),
    hash: teem.hash,
    controls: () => JSON.parse(teem.controls()),
  };
  cover.hidden = !stopped;
  canvas.focus();
}

// eframe takes a finger for a press twice: as a pointer, and as a touch.
addEventListener("pointerdown", (e) => e.pointerType === "touch" && e.stopPropagation(), true);
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stop(error));
canvas.addEventListener("webglcontextlost", () => stop("the browser took its graphics; reload"));
start().catch(stop);
