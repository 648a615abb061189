import assert from "node:assert/strict";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const { SERAI_URL: origin, SERAI_PASSWORD: password } = process.env;

/** Without these, Chromium contacts its maker's servers. */
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.SERAI_CHROMIUM ?? onPath.find(isExecutable);
  assert.ok(found, "Put chromium on PATH, or set SERAI_CHROMIUM. scripts/test installs it.");
  return found;
}

/** Runs statements beside the browser, and gives the last one's rows. */
export async function sql(text) {
  const response = await fetch(`${origin}/api/sql`, {
    method: "POST",
    headers: { Authorization: `Basic ${btoa(`admin:${password}`)}` },
    body: JSON.stringify({ sql: text }),
  });
  const answer = await response.json();
  assert.ok(response.ok, `${text}: ${answer.error?.message}`);
  return answer.rows;
}

/** One tab. Its `faults` are errors in its console, requests to another origin, and markup that became an element. */
export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(`${message.text()} at ${message.location().url}`);
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`A request for ${url}`);
  });
  await page.addInitScript(() => {
    const check = () => document.querySelector("img[src=x]") && console.error("Markup became an element");
    new MutationObserver(check).observe(document, { childList: true, subtree: true });
    // What a canvas shows cannot be read from the document.
    window.painted = new Set();
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const { fillText } = prototype;
      prototype.fillText = function (text, ...place) {
        window.painted.add(String(text));
        fillText.call(this, text, ...place);
      };
    }
  });
  return { browser, page, faults };
}
