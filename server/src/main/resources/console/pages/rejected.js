import { action, formAction } from "../components/action.js";
import { confirmed } from "../components/confirm.js";
import { offsetOf, PAGE_SIZE, pager } from "../components/grid.js";
import { badge, card, code, heading, select } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { query, run } from "../lib/api.js";
import { capitalized, count, plural, time } from "../lib/format.js";
import { html, repeat } from "../lib/html.js";
import { relation } from "../lib/sql.js";
import { whenChanged } from "../lib/status.js";

const TABLES = "SELECT source, table_name, count(*) AS total FROM repository.rejected_row GROUP BY 1, 2 ORDER BY 2";
const ROWS = "SELECT * FROM repository.rejected_row WHERE table_name = $1 ORDER BY origin, line, id LIMIT $2 OFFSET $3";
const MOST_LINES = 8;

/** What tells a row from others through a retry, which gives it a new id. */
const placeOf = (row) => JSON.stringify([row.table_name, row.origin, row.line, row.raw]);

export default function rejected(page) {
  /** Corrections that are typed but not saved. */
  const drafts = new Map();
  const waiting = page.load(async (signal) => {
    const tables = await query(TABLES, [], signal);
    const table = tables.find((it) => it.table_name === page.parameters.table) ?? tables[0];
    const rows = table ? await query(ROWS, [table.table_name, PAGE_SIZE, offsetOf(page, table.total)], signal) : [];
    return { tables, table, rows };
  });

  whenChanged(
    ({ value }) => value.rejected_rows,
    () => waiting.reload(),
    page.signal,
  );

  async function retry({ source, table_name: name }) {
    const [outcome] = await query(`RETRY REJECTED FROM ${relation(source, name)}`).finally(() => waiting.reload());
    return `${plural(outcome.loaded, "row")} loaded, ${count(outcome.still_rejected)} still rejected`;
  }

  async function correct(row, raw) {
    const saved = await run("UPDATE repository.rejected_row SET raw = $1 WHERE id = $2", [raw, row.id]);
    if (saved.count === 0) {
      await waiting.reload();
      throw new Error("The row was retried or discarded meanwhile, so nothing was saved. The list is now up to date.");
    }
    drafts.delete(placeOf(row));
    return retry(row);
  }

  async function discard(row) {
    if (!(await confirmed("Discard this row for good?", code(row.raw), "Discard row"))) return null;
    const removed = await run("DELETE FROM repository.rejected_row WHERE id = $1", [row.id]);
    await waiting.reload();
    return `${plural(removed.count, "row")} discarded`;
  }

  function item(row) {
    const text = drafts.get(placeOf(row)) ?? row.raw ?? "";
    return html`<li>
      <form class="stack tight" @submit=${formAction(() => correct(row, drafts.get(placeOf(row)) ?? row.raw))}>
        <div class="row"><strong class="grow">${capitalized(row.reason)}</strong>${badge(row.sqlstate)}</div>
        <textarea
          aria-label="The row as it arrived"
          spellcheck="false"
          rows=${Math.min(MOST_LINES, text.split("\n").length)}
          .value=${text}
          @input=${(event) => drafts.set(placeOf(row), event.target.value)}
        ></textarea>
        <div class="row">
          <span class="grow muted small"
            >${row.origin}${row.line === null ? "" : `, line ${row.line}`} · ${time(row.rejected_at)}</span
          >
          ${action("Discard", () => discard(row), "quiet")}<button>Save and retry</button>
        </div>
      </form>
    </li>`;
  }

  function choose(table) {
    page.set({ table, page: null });
    waiting.reload();
  }

  function list({ tables, table, rows }) {
    if (!table)
      return html`<div class="card">
        ${empty("No rows are waiting", "A row that cannot be loaded is set aside here, and the rest loads.", "check")}
      </div>`;
    const options = tables.map((it) => [it.table_name, `${it.table_name} (${count(it.total)})`]);
    return card(
      plural(table.total, "row"),
      html`<ul class="items">
          ${repeat(rows, (it) => it.id, item)}
        </ul>
        ${pager(page, Number(table.total), { onTurn: () => waiting.reload() })}`,
      html`${select("Table", options, table.table_name, choose)}${action("Retry all", () => retry(table), "primary")}`,
    );
  }

  return () =>
    html`${heading("Rejected rows", "Correct a row as it arrived, or change the rule, and load it again.")}${loaded(waiting, list)}`;
}
