import { query } from "./api.js";

/** More tables than this on one side of the focus would make the graph unreadable. */
export const MOST_TABLES = 10;

// An edge that decides which rows there are ends at its table as a whole, which a column of null stands for.
const edgesAt = (end) => `
  SELECT DISTINCT source_table, source_column, target_table, role, whole_row, target_kind,
    CASE WHEN NOT whole_row THEN target_column END AS target_column
  FROM repository.lineage WHERE direct AND ${end}_table = ANY ($1::text[])
  ORDER BY whole_row, target_table, source_table, 7, source_column`;

/** Whether an edge goes on from what was reached: some columns of a table, or with null among them its rows. */
const UPSTREAM = {
  near: "target",
  far: "source",
  continues: (edge, reached) => edge.whole_row || reached.has(edge.target_column),
};
const DOWNSTREAM = {
  near: "source",
  far: "target",
  continues: (edge, reached) => reached.has(null) || reached.has(edge.source_column),
};

async function walk({ near, far, continues }, { table, columns, withConditions }, signal) {
  const found = new Map();
  const drawn = new Set();
  const reached = new Map([[table, new Set(columns)]]);
  for (let frontier = new Set([table]); frontier.size > 0;) {
    const edges = await query(edgesAt(near), [[...frontier]], signal);
    frontier = new Set();
    for (const edge of edges) {
      const next = edge[`${far}_table`];
      if ((edge.whole_row && !withConditions) || !continues(edge, reached.get(edge[`${near}_table`]))) continue;
      const key = JSON.stringify(edge);
      found.set(key, edge);
      if (!reached.has(next) && reached.size > MOST_TABLES) continue;
      drawn.add(key);
      const known = reached.get(next) ?? new Set();
      if (!known.has(edge[`${far}_column`])) frontier.add(next);
      reached.set(next, known.add(edge[`${far}_column`]));
    }
  }
  return [...found].map(([key, edge]) => ({ ...edge, isDrawn: drawn.has(key) }));
}

/** The edges that lead to and from some columns of a table. Those to tables past the limit are not `isDrawn`. */
export async function trace(focus, signal) {
  const sides = await Promise.all([UPSTREAM, DOWNSTREAM].map((side) => walk(side, focus, signal)));
  return [...new Map(sides.flat().map((edge) => [JSON.stringify(edge), edge])).values()];
}
