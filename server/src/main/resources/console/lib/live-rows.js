import { subscribe } from "./api.js";
import { redraw } from "./redraw.js";

/** The most rows that the browser holds of one view. */
export const MOST_ROWS = 20_000;
const MOST_CHANGES = 50;
const RETRY_MS = 3000;
const DRAW_MS = 200;

/** Follows a view, and subscribes again after a failure. Of a view that is too large it keeps only the last changes. */
export class LiveRows {
  /** Both undefined until the first whole state has come. A row is {values, weight, isFresh}. */
  columns;
  rows;
  error = null;
  #view;
  #attempt;
  #timer;

  constructor(view, isLarge, signal) {
    this.#view = view;
    this.isLarge = isLarge;
    // A browser has few connections for each server, so a hidden tab gives its own back.
    document.addEventListener("visibilitychange", () => this.#restart(signal), { signal });
    this.#restart(signal);
  }

  async #restart(pageSignal) {
    this.#attempt?.abort();
    if (document.hidden || pageSignal.aborted) return;
    this.#attempt = new AbortController();
    const signal = AbortSignal.any([this.#attempt.signal, pageSignal]);
    try {
      await this.#follow(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
      redraw();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    if (!signal.aborted) this.#restart(pageSignal);
  }

  /** Returns only when the view has outgrown the browser. */
  async #follow(signal) {
    const bag = new Map();
    let columns;
    let latest = [];
    let hasChanged = true;
    let isSnapshot = !this.isLarge;
    for await (const [event, data] of subscribe(this.#view, !this.isLarge, signal)) {
      if (event === "columns") {
        columns = data.columns;
      } else if (event === "changes" && this.isLarge) {
        latest = [...data.rows.slice(-MOST_CHANGES).reverse(), ...latest].slice(0, MOST_CHANGES);
        hasChanged = true;
      } else if (event === "changes") {
        data.rows.forEach((change) => add(bag, change, !isSnapshot));
        hasChanged = true;
        if (bag.size > 2 * MOST_ROWS) {
          Object.assign(this, { isLarge: true, rows: undefined });
          return;
        }
      } else if (event === "progress" && hasChanged) {
        Object.assign(this, { columns, rows: this.isLarge ? latest : [...bag.values()], error: null });
        hasChanged = isSnapshot = false;
        this.#drawSoon();
      }
    }
  }

  #drawSoon() {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      redraw();
    }, DRAW_MS);
  }
}

function add(bag, { values, weight }, isFresh) {
  const key = JSON.stringify(values);
  const total = (bag.get(key)?.weight ?? 0) + weight;
  if (total === 0) bag.delete(key);
  else bag.set(key, { values, weight: total, isFresh });
}
