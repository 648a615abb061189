import { action } from "../components/action.js";
import { confirmed } from "../components/confirm.js";
import { offsetOf, PAGE_SIZE, pagedGrid, pager } from "../components/grid.js";
import { badge, card, code, filterBox, heading, matchesFilter, tableLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { query, run } from "../lib/api.js";
import { duration, plural, time } from "../lib/format.js";
import { html, repeat } from "../lib/html.js";
import { identifier, relation } from "../lib/sql.js";

const AGGREGATES = "SELECT * FROM repository.aggregate_candidate ORDER BY rank";
const INDEXES = "SELECT * FROM repository.index_candidate ORDER BY hits DESC, statement";
const DORMANT = `
  SELECT d.*, e.schema_name, e.kind AS table_kind, e.source, e.definition IS NOT NULL AS is_view
  FROM repository.dormant d JOIN repository.entity e ON e.table_id = d.table_id
  ORDER BY d.column_name IS NOT NULL, d.table_name, d.column_number`;

/** Null for what belongs to a source, and for a column of a view. */
function removal(it) {
  const name = relation(it.schema_name, it.table_name);
  if (it.source !== null) return null;
  if (it.column_name === null) return `DROP ${it.table_kind.toUpperCase()} ${name}`;
  return it.is_view ? null : `ALTER TABLE ${name} DROP COLUMN ${identifier(it.column_name)}`;
}

export default function advice(page) {
  const [aggregates, indexes, dormant] = [AGGREGATES, INDEXES, DORMANT].map((sql) =>
    page.load((signal) => query(sql, [], signal)),
  );

  async function follow(statement, outcome) {
    await run(statement);
    await Promise.all([aggregates, indexes, dormant].map((it) => it.reload()));
    return outcome;
  }

  async function drop(it) {
    const name = it.column_name === null ? it.table_name : `${it.table_name}.${it.column_name}`;
    return (
      (await confirmed(`Drop ${name}?`, code(removal(it)), `Drop ${it.kind}`)) && follow(removal(it), `Dropped ${name}`)
    );
  }

  const candidates = (noun, describe, none) => (all) => {
    if (all.length === 0) return empty("Nothing to suggest", none, "advice");
    const offset = offsetOf(page, all.length, noun);
    const item = (it) =>
      html`<li class="stack tight">
        <div class="row">
          <div class="grow">${describe(it)}</div>
          ${action(`Create ${noun}`, () => follow(it.statement, `Created the ${noun}`), "primary")}
        </div>
        ${code(it.statement)}
      </li>`;
    return html`<ul class="items">
        ${repeat(all.slice(offset, offset + PAGE_SIZE), (it) => it.statement, item)}
      </ul>
      ${pager(page, all.length, { parameter: noun })}`;
  };
  const aggregateList = candidates(
    "view",
    (it) =>
      html`About ${plural(it.estimated_rows, "row")} of totals of ${tableLink(it.table_name)} would have saved
      ${duration(it.saved_ms)} in ${plural(it.hits, "run")}.`,
    "When queries keep computing like totals, a view that answers them is offered here.",
  );
  const indexList = candidates(
    "index",
    (it) =>
      html`${tableLink(it.table_name)} was scanned ${plural(it.hits, "time")}, which took ${duration(it.elapsed_ms)}.`,
    "When queries keep scanning a table for a few rows, an index is offered here.",
  );

  function dormantList(all) {
    if (all.length === 0)
      return empty("Everything is in use", "Tables, columns and views that nothing reads are listed here.", "check");
    const shown = all.filter((it) => matchesFilter(page, it.table_name, it.column_name));
    const columns = [
      ["Name", (it) => html`${tableLink(it.table_name)} <strong>${it.column_name}</strong>`],
      ["Kind", (it) => badge(it.kind)],
      ["Last used", (it) => (it.last_used ? time(it.last_used) : "No use recorded"), "muted"],
      [
        "",
        (it) =>
          removal(it)
            ? action("Drop", () => drop(it))
            : html`<span class="muted small">${it.source ? "Belongs to its source" : "Part of its view"}</span>`,
        "number",
      ],
    ];
    return shown.length
      ? pagedGrid(page, columns, shown, { key: (it) => `${it.table_id}.${it.column_number}` })
      : empty("Nothing matches", "Change the filter.", "search");
  }

  return () =>
    html`${heading("Advice", "From the queries that people run: what would speed them up, and what nobody reads.")}
      <div class="columns top">
        ${card("Aggregates", loaded(aggregates, aggregateList))}${card("Indexes", loaded(indexes, indexList))}
      </div>
      ${card("Dormant", loaded(dormant, dormantList), filterBox(page, "Filter by name"))}`;
}
