import { query } from "../lib/api.js";
import { html } from "../lib/html.js";

/** Every table and view, by name. */
export const allTables = (signal) =>
  query("SELECT table_name, schema_name, kind, source, comment FROM repository.entity ORDER BY table_name", [], signal);

/** The names that an input with list="tables" suggests. */
export const tableSuggestions = (tables) =>
  html`<datalist id="tables">${tables.map((it) => html`<option value=${it.table_name}></option>`)}</datalist>`;

export function tableNamed(tables, name) {
  const table = tables.find((it) => it.table_name === name);
  if (!table) throw new Error(`There is no table or view "${name}". Choose one from the list, with its schema.`);
  return table;
}
