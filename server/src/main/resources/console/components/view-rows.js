import { count, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { MOST_ROWS } from "../lib/live-rows.js";
import { isNumeric, pagedGrid, resultColumns } from "./grid.js";
import { badge, card } from "./parts.js";
import { empty, errorNote, loading } from "./states.js";

/** Sorted by each column in turn, so that a row that changes stays about where it was. */
const sortings = new WeakMap();

function sorted({ columns, rows }) {
  const readers = columns.map((column) => (isNumeric(column) ? Number : String));
  const compare = (a, b) => {
    const at = a.values.findIndex((value, index) => value !== b.values[index]);
    if (at < 0) return 0;
    const [x, y] = [a.values[at], b.values[at]];
    return y === null || (x !== null && readers[at](x) < readers[at](y)) ? -1 : 1;
  };
  if (!sortings.has(rows)) sortings.set(rows, rows.toSorted(compare));
  return sortings.get(rows);
}

function allRows(page, live) {
  if (live.rows.length === 0) return empty("No rows", "Rows appear here as soon as the view has any.");
  const columns = resultColumns(live.columns, (row) => row.values);
  if (live.rows.some((row) => row.weight > 1)) columns.push(["Copies", (row) => count(row.weight), "number muted"]);
  return pagedGrid(page, columns, sorted(live), { key: (row) => row, look: (row) => (row.isFresh ? "fresh" : "") });
}

function latestChanges(page, live) {
  if (live.rows.length === 0) {
    return empty(
      "No changes yet",
      `The view has over ${plural(MOST_ROWS, "row")}, so only its changes are followed here.`,
    );
  }
  const weight = [
    "Change",
    (row) => (row.weight > 0 ? badge(`+${row.weight}`, "good") : badge(`−${-row.weight}`, "bad")),
  ];
  return pagedGrid(page, [weight, ...resultColumns(live.columns, (row) => row.values)], live.rows);
}

/** The card that shows a LiveRows. */
export function viewRows(page, live) {
  const title = live.isLarge ? "Latest changes" : "Rows";
  if (live.error) return card(title, errorNote(live.error), badge("trying again", "dot warn"));
  if (!live.rows) return card(title, loading());
  return card(title, html`${(live.isLarge ? latestChanges : allRows)(page, live)}`, badge("live", "dot good"));
}
