import { pagedGrid } from "../components/grid.js";
import { icon } from "../components/icon.js";
import { badge, card, filterBox, heading, matchesFilter, select, stateBadge, viewLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { bytes, capitalized, count, duration, plural, rate } from "../lib/format.js";
import { html } from "../lib/html.js";
import { status, viewName } from "../lib/status.js";

const PLAIN = "not materialized";
const stateOf = (view) => view.state ?? PLAIN;

const COLUMNS = [
  ["Name", (it) => viewLink(viewName(it))],
  ["State", (it) => (it.state ? stateBadge(it.state) : badge(PLAIN))],
  ["Rows", (it) => count(it.rows), "number"],
  ["Lag", (it) => duration(it.lag_ms), "number"],
  ["Changes", (it) => rate(it.changes_per_second), "number"],
  ["Memory", (it) => bytes(it.state_bytes), "number"],
];

export default function views(page) {
  function list({ views: all }) {
    if (all.length === 0) {
      return card(
        "No views",
        empty(
          "Register your first view",
          "Write a query once. Serai keeps its result exact as the data changes.",
          "views",
        ),
      );
    }
    const { state } = page.parameters;
    const states = [...new Set([...all.map(stateOf), state])].filter(Boolean).sort();
    const shown = all.filter((it) => matchesFilter(page, viewName(it)) && (!state || stateOf(it) === state));
    return card(
      plural(shown.length, "view"),
      shown.length
        ? pagedGrid(page, COLUMNS, shown, { key: viewName })
        : empty("No view matches", "Change the filter or the state.", "search"),
      html`${filterBox(page, "Filter views")}
      ${select("State", [["", "Any state"], ...states.map((it) => [it, capitalized(it)])], state, (it) => page.set({ state: it, page: null }))}`,
    );
  }
  const create = html`<a class="button primary" href="#/views/new">${icon("plus")}New view</a>`;
  return () =>
    html`${heading("Views", "Queries whose results Serai keeps up to date.", create)}${loaded(status, list)}`;
}
