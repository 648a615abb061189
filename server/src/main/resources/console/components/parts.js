import { html, nothing } from "../lib/html.js";
import { address } from "../lib/page.js";

const TONES = {
  good: ["running", "current"],
  bad: ["failed", "error", "suspended", "stopped", "held"],
  warn: ["paused", "reconnecting"],
};

export const heading = (title, explanation, actions = null) =>
  html`<header class="heading">
    <div class="grow">
      <h1>${title}</h1>
      <p class="muted">${explanation}</p>
    </div>
    <div class="row">${actions}</div>
  </header>`;

export const card = (title, content, tools = null) =>
  html`<section class="card" aria-label=${title}>
    <header>
      <h2 class="grow">${title}</h2>
      ${tools}
    </header>
    ${content}
  </section>`;

export const figure = (label, value, remark) =>
  html`<div class="card figure">
    <span class="muted">${label}</span><strong>${value}</strong><span class="muted small">${remark}</span>
  </div>`;

export const badge = (text, tone = "") => html`<span class="badge ${tone}">${text}</span>`;

export function stateBadge(state) {
  const tone = Object.keys(TONES).find((it) => TONES[it].includes(state)) ?? "busy";
  return badge(state, `dot ${tone}`);
}

export const tableLink = (name) => html`<a href=${address("table", { name })}>${name}</a>`;

export const viewLink = (name) => html`<a href=${address("view", { name })}>${name}</a>`;

export const lineageButton = (table) => html`<a class="button" href=${address("lineage", { table })}>Lineage</a>`;

export const code = (text) => html`<pre class="code">${text}</pre>`;

/** Buttons that choose a parameter of the page. Takes the labels by value. */
export const tabs = (labels, chosen, choose) =>
  html`<div class="tabs" role="group">
    ${Object.entries(labels).map(
      ([value, label]) =>
        html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${label}</button>`,
    )}
  </div>`;

/** Takes pairs of a value and its label. */
export const select = (label, options, chosen, choose) =>
  html`<select aria-label=${label} @change=${(event) => choose(event.target.value)}>
    ${options.map(([value, text]) => html`<option value=${value} .selected=${value === (chosen ?? "")}>${text}</option>`)}
  </select>`;

/** Sets the page's parameter "filter", and goes back to the first rows. */
export const filterBox = (page, label, onChange) =>
  html`<input
    type="search"
    aria-label=${label}
    placeholder=${label}
    value=${page.parameters.filter ?? nothing}
    @input=${(event) => {
      page.set({ filter: event.target.value, page: null });
      onChange?.();
    }}
  />`;

export function matchesFilter(page, ...texts) {
  const wanted = (page.parameters.filter ?? "").toLowerCase();
  return texts.some((text) => text?.toLowerCase().includes(wanted));
}
