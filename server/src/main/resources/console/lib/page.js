import { redraw } from "./redraw.js";

/** The address of a page. Parameters that are empty are left out. */
export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return `#/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** Something that is fetched: its value, or its error, or neither yet. The value stays while it is fetched again. */
class Resource {
  value = undefined;
  error = null;
  isLoading = false;
  #fetch;
  #pageSignal;
  #attempt;

  constructor(fetch, pageSignal) {
    this.#fetch = fetch;
    this.#pageSignal = pageSignal;
    this.reload();
  }

  async reload() {
    this.#attempt?.abort();
    this.#attempt = new AbortController();
    const signal = AbortSignal.any([this.#attempt.signal, this.#pageSignal]);
    Object.assign(this, { isLoading: true, error: null });
    redraw();
    const outcome = await this.#fetch(signal).then(
      (value) => ({ value }),
      (error) => ({ value: undefined, error }),
    );
    if (signal.aborted) return;
    Object.assign(this, outcome, { isLoading: false });
    redraw();
  }
}

/** One visit to a page: the parameters in its address, and its requests, which end with it. */
export class Page {
  #visit = new AbortController();
  #resources = [];

  constructor(hash) {
    const [, path, parameters] = /^#?\/?([^?]*)\??(.*)/.exec(hash);
    this.path = path;
    this.parameters = Object.fromEntries(new URLSearchParams(parameters));
  }

  get signal() {
    return this.#visit.signal;
  }

  /** Changes parameters, without a new visit or a new entry in the browser's history. */
  set(parameters) {
    Object.assign(this.parameters, parameters);
    history.replaceState(null, "", address(this.path, this.parameters));
    redraw();
  }

  /** Takes an async function of an abort signal. */
  load(fetch) {
    const resource = new Resource(fetch, this.signal);
    this.#resources.push(resource);
    return resource;
  }

  reloadFailed() {
    this.#resources.filter((it) => it.error).forEach((it) => it.reload());
  }

  close() {
    this.#visit.abort();
  }
}
