import { bytes, count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { badge } from "./parts.js";

const FIGURES = {
  cost: (value) => badge(`cost ${Number(value).toLocaleString("en")}`, "accent"),
  rows: (value) => badge(`${value < 10 ? Number(value) : count(value)} ${Number(value) === 1 ? "row" : "rows"}`),
  bytes: (value) => badge(bytes(value)),
};

function step([line]) {
  const [, indent, text, figures = ""] = /^( *)(.*?)(?: {2}\(((?:(?:cost|rows|bytes)=\S+ ?)+)\))?$/s.exec(line);
  return html`<li class="depth-${Math.min(indent.length / 2, 2)}">
    <span class="grow">${text}</span>
    ${[...figures.matchAll(/(\w+)=(\S+)/g)].map(([, name, value]) => FIGURES[name](value))}
  </li>`;
}

/** The answer of EXPLAIN MAINTENANCE. */
export const plan = ({ rows }) =>
  html`<ul class="plan">
      ${rows.map(step)}
    </ul>
    <footer class="muted small">A cost is the estimated work for one changed row. Lower is cheaper.</footer>`;
