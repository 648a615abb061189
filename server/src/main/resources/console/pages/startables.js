import { pagedGrid } from "../components/grid.js";
import { badge, card, heading, lineageButton, stateBadge, tableLink, viewLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { query } from "../lib/api.js";
import { count, plural } from "../lib/format.js";
import { html } from "../lib/html.js";
import { status, viewName } from "../lib/status.js";

const LAYOUTS = "SELECT * FROM repository.startable ORDER BY table_name";

const viewOf = (row) => status.value?.views.find((it) => viewName(it) === row.table_name);
const names = (list) => (list ? html`<code>${list}</code>` : badge("none"));

const COLUMNS = [
  ["Name", (it) => viewLink(it.table_name)],
  ["Fact table", (it) => (it.fact_table ? tableLink(it.fact_table) : null)],
  ["Partition", (it) => names(it.partition_columns), "prose"],
  ["Buckets", (it) => names(it.bucket_columns), "prose"],
  ["State", (it) => (viewOf(it)?.state ? stateBadge(viewOf(it).state) : null)],
  ["Rows", (it) => count(viewOf(it)?.rows), "number"],
  ["", (it) => lineageButton(it.table_name), "number"],
];

export default function startables(page) {
  const all = page.load((signal) => query(LAYOUTS, [], signal));
  const advice = html`<code>CREATE STARTABLE wide FROM shop.sale</code> joins a fact table to its dimensions.`;
  const list = (rows) =>
    card(
      plural(rows.length, "Startable"),
      rows.length ? pagedGrid(page, COLUMNS, rows) : empty("No Startables yet", advice, "startables"),
    );
  return () =>
    html`${heading("Startables", "Wide tables of facts, in the order that their queries need.")}${loaded(all, list)}`;
}
