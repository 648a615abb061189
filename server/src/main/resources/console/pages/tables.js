import { pagedGrid } from "../components/grid.js";
import { badge, card, filterBox, heading, matchesFilter, select, tableLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { allTables } from "../components/table-picker.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/html.js";

const COLUMNS = [
  ["Name", (it) => tableLink(it.table_name)],
  ["Kind", (it) => badge(it.kind)],
  ["Source", (it) => it.source],
  ["Comment", (it) => it.comment, "muted prose"],
];

export default function tables(page) {
  const everything = page.load(allTables);

  function list(all) {
    if (all.length === 0)
      return card(
        "No tables",
        empty("Nothing is here yet", "Tables appear when you connect a source or create one.", "tables"),
      );
    const { schema } = page.parameters;
    const schemas = [...new Set(all.map((it) => it.schema_name))].map((it) => [it, it]);
    const shown = all.filter(
      (it) => matchesFilter(page, it.table_name, it.comment) && (!schema || it.schema_name === schema),
    );
    return card(
      plural(shown.length, "result"),
      shown.length
        ? pagedGrid(page, COLUMNS, shown)
        : empty("No table matches", "Change the filter or the schema.", "search"),
      html`${filterBox(page, "Filter by name or comment")}
      ${select("Schema", [["", "All schemas"], ...schemas], schema, (it) => page.set({ schema: it, page: null }))}`,
    );
  }
  return () =>
    html`${heading("Tables", "Every table and view, with what people have said of it.")}${loaded(everything, list)}`;
}
