import { grid, pagedGrid } from "../components/grid.js";
import { badge, card, heading, lineageButton, tableLink, tabs } from "../components/parts.js";
import { preview } from "../components/preview.js";
import { empty, loaded } from "../components/states.js";
import { query } from "../lib/api.js";
import { capitalized } from "../lib/format.js";
import { html } from "../lib/html.js";
import { address } from "../lib/page.js";
import { relation } from "../lib/sql.js";

const QUERIES = [
  "SELECT * FROM repository.entity WHERE table_name = $1",
  "SELECT * FROM repository.attribute WHERE table_name = $1 ORDER BY position",
  "SELECT * FROM repository.relationship WHERE $1 IN (table_name, referenced_table) ORDER BY table_name, name",
  "SELECT * FROM repository.business_rule WHERE table_name = $1 AND kind NOT IN ('not null', 'foreign key') ORDER BY kind, rule",
];

const COLUMNS = [
  ["Name", (it) => html`<strong>${it.column_name}</strong> ${it.is_key ? badge("key", "accent") : null}`],
  [
    "Type",
    (it) => html`<code>${it.data_type}</code> ${it.nullable ? null : html`<span class="muted small">not null</span>`}`,
  ],
  ["Comment", (it) => it.comment, "muted prose"],
  [
    "",
    (it) => html`<a href=${address("lineage", { table: it.table_name, column: it.column_name })}>Trace</a>`,
    "number",
  ],
];
const RELATIONSHIPS = [
  ["From", (it) => html`${tableLink(it.table_name)} (${it.columns})`],
  ["To", (it) => html`${tableLink(it.referenced_table)} (${it.referenced_columns})`],
  ["Cardinality", (it) => it.cardinality, "muted"],
];
const RULES = [
  ["Kind", (it) => badge(it.kind)],
  ["Rule", (it) => html`<code>${it.rule}</code>`, "prose"],
  ["Enforced by", (it) => it.enforced_by, "muted"],
];

export default function tablePage(page) {
  const { name = "" } = page.parameters;
  const model = page.load((signal) => Promise.all(QUERIES.map((sql) => query(sql, [name], signal))));
  let sample;

  const structure = (columns, links, rules) =>
    html`${card("Columns", pagedGrid(page, COLUMNS, columns))}
    ${links.length ? card("Relationships", pagedGrid(page, RELATIONSHIPS, links, { parameter: "links" })) : null}
    ${rules.length ? card("Rules", grid(RULES, rules)) : null}`;

  function content([[table], columns, links, rules]) {
    if (!table)
      return empty(
        `There is no table ${name}`,
        html`It may have been renamed or dropped. See <a href="#/tables">all tables</a>.`,
      );
    const tab = page.parameters.tab === "rows" ? "rows" : "structure";
    const origin = capitalized(table.kind) + (table.source ? ` of source ${table.source}` : "");
    const asView =
      table.definition === null ? null : html`<a class="button" href=${address("view", { name })}>Open view</a>`;
    return html`${heading(name, table.comment ? `${origin} · ${table.comment}` : origin, html`${asView}${lineageButton(name)}`)}
    ${tabs({ structure: "Structure", rows: "Rows" }, tab, (it) => page.set({ tab: it }))}
    ${tab === "rows" ? (sample ??= preview(page, relation(table.schema_name, name)))() : structure(columns, links, rules)}`;
  }
  return () => loaded(model, content);
}
