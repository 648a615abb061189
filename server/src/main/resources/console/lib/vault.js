import { query, run } from "./api.js";
import { identifier } from "./sql.js";

/** The most hubs and links in one drawing. */
export const MOST_BOXES = 30;

const TABLES = "SELECT table_name, kind FROM repository.vault_table WHERE vault = $1 ORDER BY table_name";
const REFERENCES = `
  SELECT table_name, referenced_table FROM repository.vault_reference WHERE vault = $1 ORDER BY table_name, position`;

/** A vault's tables by name. A link has its `hubs`, a hub its `links`, both `satellites`, and those an `owner`. */
export async function readModel(vault, signal) {
  const [rows, references] = await Promise.all([TABLES, REFERENCES].map((sql) => query(sql, [vault], signal)));
  const tables = new Map(
    rows.map(({ table_name: name, kind }) => [
      name,
      { name, label: name.slice(vault.length + 1), kind, hubs: [], links: [], satellites: [] },
    ]),
  );
  for (const reference of references) {
    const [table, parent] = [tables.get(reference.table_name), tables.get(reference.referenced_table)];
    // The model may have changed between the two queries.
    if (!table || !parent) continue;
    if (table.kind === "link") {
      table.hubs.push(parent);
      parent.links.push(table);
    } else {
      table.owner = parent;
      parent.satellites.push(table);
    }
  }
  return tables;
}

export const isBox = (table) => table.kind === "hub" || table.kind === "link";

/** All the hubs and links, or of too many those that are nearest to one. */
export function boxesAround(tables, center) {
  const all = [...tables.values()].filter(isBox);
  if (all.length <= MOST_BOXES) return all;
  const near = new Set([center, ...center.hubs]);
  for (const link of near.values().flatMap((box) => box.links)) {
    if (near.size >= MOST_BOXES - 1) break;
    for (const box of [link, ...link.hubs]) near.add(box);
  }
  return [...near];
}

/** Has the browser save one of a vault's exports. */
export async function download(vault, format, ending) {
  const { columns, rows, truncated } = await run(`EXPORT VAULT ${identifier(vault)} AS ${format}`);
  if (truncated) throw new Error("The export is too large for the console. Use EXPORT VAULT in psql.");
  const [[text]] = rows;
  const bytes = () => Uint8Array.from(text.slice(2).match(/../g), (pair) => Number.parseInt(pair, 16));
  const href = URL.createObjectURL(new Blob([columns[0].type === "bytea" ? bytes() : text]));
  Object.assign(document.createElement("a"), { href, download: `${vault}-${format}.${ending}` }).click();
  URL.revokeObjectURL(href);
}
