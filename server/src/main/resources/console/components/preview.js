import { run } from "../lib/api.js";
import { pagedGrid, resultColumns } from "./grid.js";
import { card } from "./parts.js";
import { empty, loaded } from "./states.js";

const MOST_ROWS = 100;

/** Reads some rows of a relation, whose name is quoted, and returns the function that draws them. */
export function preview(page, relation) {
  const result = page.load((signal) => run(`SELECT * FROM ${relation} LIMIT ${MOST_ROWS}`, [], signal));
  const draw = ({ columns, rows }) =>
    rows.length
      ? pagedGrid(page, resultColumns(columns), rows, { parameter: "sample" })
      : empty("No rows", "It is empty now.");
  return () => card(`Up to ${MOST_ROWS} rows`, loaded(result, draw));
}
