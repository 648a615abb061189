import { barChart } from "../components/chart.js";
import { pagedGrid } from "../components/grid.js";
import { badge, card, heading, tableLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { records, run } from "../lib/api.js";
import { count, plural } from "../lib/format.js";
import { html, submitted } from "../lib/html.js";

const MOST_BARS = 10;

const COLUMNS = [
  ["Table", (it) => tableLink(it.table_name)],
  ["Column", (it) => it.column_name],
  ["Found in", (it) => badge(it.found_in, it.found_in === "data" ? "accent" : "")],
  ["Hits", (it) => count(it.hits), "number"],
];

function bar({ table_name: table, column_name: column, found_in: place, hits }) {
  return {
    label: `${table}${column === null ? "" : `.${column}`}${place === "data" ? "" : ` (${place})`}`,
    value: Number(hits),
  };
}

export default function search(page) {
  const found = page.load(async (signal) =>
    page.parameters.q ? run("SELECT * FROM search($1)", [page.parameters.q], signal) : null,
  );

  function start({ q }) {
    page.set({ q, page: null });
    found.value = undefined;
    found.reload();
  }

  function results(answer) {
    if (!answer)
      return html`<div class="card">
        ${empty("Where does the business keep it?", "Search for a word or a phrase, such as a product, a city or an account number.", "search")}
      </div>`;
    const hits = records(answer);
    const warnings = answer.notices.map((it) => html`<p>${it.message}</p>`);
    const omitted = warnings.length
      ? html`<details class="note warn">
          <summary>${plural(warnings.length, "warning")}: the counts may be incomplete</summary>
          ${warnings}
        </details>`
      : null;
    if (hits.length === 0)
      return html`${omitted}
        <div class="card">
          ${empty(`Nothing has “${page.parameters.q}”`, "Only whole words match, and several words must be in that order.", "search")}
        </div>`;
    return html`${omitted}${card(
      "Most hits",
      barChart("Hits by column", hits.slice(0, MOST_BARS).map(bar), (it) => plural(it, "hit")),
    )}
    ${card(`Found in ${plural(hits.length, "place")}`, pagedGrid(page, COLUMNS, hits))}`;
  }

  return () =>
    html`${heading("Search", "Find a word in the data, the names and the comments of every table.")}
      <form class="row large" role="search" @submit=${submitted(start)}>
        <input
          class="grow"
          type="search"
          name="q"
          aria-label="Word or phrase"
          placeholder="Word or phrase"
          .value=${page.parameters.q ?? ""}
        />
        <button class="primary">Search</button>
      </form>
      ${loaded(found, results, "Searching. The first search also builds the index.")}`;
}
