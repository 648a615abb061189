import { request } from "./api.js";
import { redraw } from "./redraw.js";
import { session } from "./session.js";

export const POLL_MS = 2000;
export const HISTORY_MS = 120_000;
const PATIENCE_MS = 10_000;

/** The last answer of /api/status, why there is no newer one, and recent samples of its figures. */
export const status = { value: undefined, error: null, samples: [], reload: refreshStatus };

const answers = new EventTarget();
let lastAsked = 0;
let lastAnswered = 0;

export const viewName = (view) => `${view.schema}.${view.name}`;

export const longestLag = (items) => items.reduce((most, it) => Math.max(most, it.lag_ms ?? 0), 0);

function sample({ timeline, sources }) {
  const time = Date.now();
  const last = status.samples.at(-1);
  // A counter starts again when the server does.
  const rate = last ? Math.max(0, ((timeline.transactions - last.transactions) * 1000) / (time - last.time)) : null;
  if (last && time - last.time < POLL_MS / 2) return;
  status.samples = [
    ...status.samples.filter((it) => it.time > time - HISTORY_MS),
    { time, rate, transactions: timeline.transactions, lag: longestLag(sources) },
  ];
}

export async function refreshStatus() {
  if (!session.isOpen) return;
  const turn = ++lastAsked;
  const outcome = await request("status", undefined, AbortSignal.timeout(PATIENCE_MS)).then(
    (value) => ({ value, error: null }),
    (error) => ({ error }),
  );
  if (turn < lastAnswered) return;
  lastAnswered = turn;
  Object.assign(status, outcome);
  if (outcome.value) sample(outcome.value);
  answers.dispatchEvent(new Event("answer"));
  redraw();
}

/** Calls back whenever something that is read from the status has changed, until the signal aborts. */
export function whenChanged(read, callback, signal) {
  const state = () => status.value && JSON.stringify([read(status)]);
  let last = state();
  const compare = () => {
    const [before, now] = [last, state()];
    last = now;
    if (before && before !== now) callback();
  };
  answers.addEventListener("answer", compare, { signal });
}

export async function watchStatus() {
  session.addEventListener("login", refreshStatus);
  session.addEventListener("logout", () => Object.assign(status, { value: undefined, error: null, samples: [] }));
  for (;;) {
    if (!document.hidden) await refreshStatus();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
