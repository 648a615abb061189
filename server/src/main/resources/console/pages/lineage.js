import "../components/graph.js";
import { pagedGrid } from "../components/grid.js";
import { badge, card, heading, select } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { allTables, tableSuggestions } from "../components/table-picker.js";
import { query } from "../lib/api.js";
import { html, keyed } from "../lib/html.js";
import { address } from "../lib/page.js";
import { MOST_TABLES, trace } from "../lib/trace.js";

const COLUMNS_OF = `
  SELECT column_name, position FROM repository.attribute WHERE table_name = $1
  UNION SELECT target_column, 0 FROM repository.lineage WHERE target_table = $1 AND target_kind = 'sink'
  ORDER BY position, column_name`;
const DEEPEST = `
  SELECT target_table FROM repository.lineage WHERE target_kind <> 'sink'
  GROUP BY 1 ORDER BY count(DISTINCT source_table) DESC, 1 LIMIT 1`;

export default function lineage(page) {
  const tables = page.load(allTables);
  const traced = page.load(async (signal) => {
    if (!page.parameters.table) {
      const [suggested] = await query(DEEPEST, [], signal);
      if (!suggested) return null;
      page.set({ table: suggested.target_table });
    }
    const { table, only } = page.parameters;
    const column = page.parameters.column || null;
    const names = (await query(COLUMNS_OF, [table], signal)).map((it) => it.column_name);
    const all = await trace({ table, columns: column ? [column] : [null, ...names], withConditions: !only }, signal);
    return { table, column, names, all, edges: all.filter((it) => it.isDrawn) };
  });

  const addressOf = (table, column) => address("lineage", { table, column, only: page.parameters.only });
  const focus = (table, column) => location.assign(addressOf(table, column));
  const end = (table, column) =>
    html`<a href=${addressOf(table, column)}>${table}${column === null ? null : html`.<strong>${column}</strong>`}</a>`;

  function showConditions(event) {
    page.set({ only: event.target.checked ? null : "values", page: null });
    traced.reload();
  }

  function choose({ target, inputType }) {
    // Typing passes through names that begin other names, so it does not choose.
    const isPicked = !inputType || inputType === "insertReplacementText";
    if (isPicked && target.value) focus(target.value);
  }

  const controls = () => {
    const { table = "", column, only } = page.parameters;
    const columns = (traced.value?.names ?? []).map((it) => [it, it]);
    return html`<header>
      <input
        class="wide"
        list="tables"
        aria-label="Table or view"
        placeholder="Choose a table or a view"
        .value=${table}
        @input=${choose}
        @change=${choose}
      />
      ${tableSuggestions(tables.value ?? [])}
      ${select("Column", [["", "All columns"], ...columns], column, (it) => focus(table, it))}
      <span class="grow"></span>
      <label class="row"
        ><input type="checkbox" .checked=${!only} @change=${showConditions} />Filters, joins and groups</label
      >
    </header>`;
  };

  function graph(found) {
    if (!found)
      return empty(
        "No lineage yet",
        html`<a href="#/views/new">Register a view</a>, and Serai traces each of its columns.`,
        "lineage",
      );
    if (found.names.length === 0)
      return empty(`There is no table ${found.table}`, "Choose one from the list.", "search");
    if (found.all.length === 0) return empty("Nothing leads to it or from it", "No view or sink uses it.", "lineage");
    return html`${keyed(found, html`<serai-graph .lineage=${found} @pick=${({ detail }) => focus(detail.table, detail.column)}></serai-graph>`)}
      <footer class="muted small">
        <span class="key value">Gives the value</span
        ><span class="key condition">Filters, joins or groups the rows</span>
        <span class="grow"></span>
        ${found.edges.length < found.all.length ? badge(`The graph stops at ${MOST_TABLES} tables on each side. The list has more.`, "warn") : "Click to focus, drag to move."}
      </footer>`;
  }

  const links = [
    ["From", (it) => end(it.source_table, it.source_column)],
    ["Role", (it) => badge(it.role, it.role === "value" ? "accent" : "")],
    ["To", (it) => end(it.target_table, it.target_column)],
    ["Kind", (it) => it.target_kind, "muted"],
  ];
  return () =>
    html`${heading("Lineage", "Where each column comes from, and what depends on it.")}
      <section class="card">${controls()}${loaded(traced, graph)}</section>
      ${traced.value?.all.length ? card("Links", pagedGrid(page, links, traced.value.all)) : null}`;
}
