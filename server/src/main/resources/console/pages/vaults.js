import { action } from "../components/action.js";
import { grid, pagedGrid } from "../components/grid.js";
import {
  badge,
  card,
  filterBox,
  heading,
  lineageButton,
  matchesFilter,
  select,
  stateBadge,
} from "../components/parts.js";
import { empty, errorNote, loaded } from "../components/states.js";
import "../components/vault-diagram.js";
import { query } from "../lib/api.js";
import { capitalized, plural } from "../lib/format.js";
import { html, keyed } from "../lib/html.js";
import { address } from "../lib/page.js";
import { relation } from "../lib/sql.js";
import { boxesAround, download, isBox, readModel } from "../lib/vault.js";

const COLUMNS_OF = `
  SELECT column_name, data_type, is_key,
    (SELECT min(resolution) FROM repository.column_map
     WHERE target_table = $1 AND target_column = column_name) AS resolution
  FROM repository.attribute WHERE table_name = $1 ORDER BY position`;
const COLUMNS = [
  ["Column", (it) => html`<strong>${it.column_name}</strong> ${it.is_key ? badge("key", "accent") : null}`, "nowrap"],
  ["Type", (it) => html`<code>${it.data_type}</code>`, "nowrap"],
  ["Made from", (it) => it.resolution, "muted prose"],
];
const EXPORTS = [
  ["Mapping sheet", "mapping", "xlsx"],
  ["PostgreSQL DDL", "postgres", "sql"],
  ["Oracle DDL", "oracle", "sql"],
  ["Teradata DDL", "teradata", "sql"],
  ["Camel routes", "routes", "yaml"],
];

const swatch = (kind) => html`<span class="swatch ${kind.replace("link ", "")}">${capitalized(kind)}</span>`;

export default function vaults(page) {
  let details;
  let boxes = [];
  const model = page.load(async (signal) => {
    const all = await query("SELECT * FROM repository.vault ORDER BY name", [], signal);
    const vault = page.parameters.name ? all.find((it) => it.name === page.parameters.name) : all[0];
    if (!vault) return { all };
    const tables = await readModel(vault.name, signal);
    const busiest = [...tables.values()].filter(isBox).toSorted((a, b) => b.links.length - a.links.length)[0];
    const first = tables.get(page.parameters.table) ?? busiest;
    if (first) load({ vault, tables }, first);
    return { all, vault, tables };
  });

  function load({ vault, tables }, table) {
    const center = [table, table.owner, ...tables.values()].find((it) => it && isBox(it));
    const around = center ? boxesAround(tables, center) : [];
    // The same boxes keep their drawing, with its zoom.
    if (around.length !== boxes.length || around.some((it) => !boxes.includes(it))) boxes = around;
    const count = `SELECT count(*) FROM ${relation(vault.name, table.name)}`;
    details = {
      table,
      facts: page.load((signal) => Promise.all([query(COLUMNS_OF, [table.name], signal), query(count, [], signal)])),
    };
  }

  function show(found, table) {
    load(found, table);
    page.set({ name: found.vault.name, table: table.name });
  }

  function drawing(found) {
    const all = [...found.tables.values()].filter(isBox).length;
    const pick = ({ detail }) => show(found, found.tables.get(detail.id));
    return html`<section class="card" aria-label="Model">
      ${keyed(boxes, html`<serai-vault .boxes=${boxes} .chosen=${details.table.name} @pick=${pick}></serai-vault>`)}
      <footer class="muted small">
        ${["hub", "link", "satellite", "tracking satellite"].map(swatch)}
        <span class="grow"></span>
        ${boxes.length < all ? badge(`The nearest ${boxes.length} of ${all} hubs and links`, "warn") : null}
        <span>Click for columns, drag to move.</span>
      </footer>
    </section>`;
  }

  function chosen({ table, facts }) {
    const rows = facts.value ? badge(plural(facts.value[1][0].count, "row")) : null;
    return card(
      table.label,
      loaded(facts, ([columns]) => grid(COLUMNS, columns)),
      html`${rows}<a class="button" href=${address("table", { name: table.name, tab: "rows" })}>Rows</a>
        ${lineageButton(table.name)}`,
    );
  }

  function list(found) {
    const shown = [...found.tables.values()].filter((it) => matchesFilter(page, it.label, it.kind));
    const pick = (table) => (event) => {
      event.preventDefault();
      show(found, table);
      document.querySelector(".model")?.scrollIntoView();
    };
    const link = (it) =>
      html`<a href=${address("vaults", { name: found.vault.name, table: it.name })} @click=${pick(it)}>${it.label}</a>`;
    const columns = [
      ["Name", link],
      ["Kind", (it) => swatch(it.kind)],
      ["Refers to", (it) => (it.owner ? [it.owner] : it.hubs).map((parent) => parent.label).join(", "), "muted"],
    ];
    return card(
      plural(shown.length, "table"),
      shown.length ? pagedGrid(page, columns, shown) : empty("No table matches", "Change the filter.", "search"),
      filterBox(page, "Filter by name or kind"),
    );
  }

  function content(found) {
    const { all, vault } = found;
    if (!vault) {
      const title = page.parameters.name ? `There is no vault ${page.parameters.name}` : "No vaults yet";
      const advice = html`<code>CREATE VAULT dv FROM shop</code> keeps the history of a source or a schema.`;
      return html`<section class="card">${empty(title, advice, "vaults")}</section>`;
    }
    const names = all.map((it) => [it.name, it.name]);
    return html`<section class="card">
        <header>
          ${select("Vault", names, vault.name, (name) => location.assign(address("vaults", { name })))}
          ${stateBadge(vault.state)}
          <span class="grow muted">From ${vault.sources}, version ${vault.version}</span>
          ${EXPORTS.map(([label, format, ending]) => action(label, () => download(vault.name, format, ending)))}
        </header>
      </section>
      ${errorNote(vault.problem ? { message: vault.problem } : null)}
      ${boxes.length ? html`<div class="model ${page.parameters.table ? "picked" : ""}">${drawing(found)}${chosen(details)}</div>` : null}
      ${list(found)}`;
  }
  return () =>
    html`${heading("Vaults", "Hubs, links and satellites that keep a source's history.")}${loaded(model, content)}`;
}
