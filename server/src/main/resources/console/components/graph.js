import { color } from "../lib/theme.js";
import { dagre, Diagram, HEAD, ROW, WIDTH } from "./diagram.js";

const GAP = 80;

const idOf = (table, column) => JSON.stringify([table, column]);

/** A box for each table, with the columns that the edges touch, placed from left to right. */
function layOut({ table, column: focus, edges }) {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR", ranksep: GAP, nodesep: 28 });
  const touch = (name, column) => {
    const id = idOf(name, null);
    if (!graph.hasNode(id)) graph.setNode(id, { name, columns: new Set(), width: WIDTH });
    const box = graph.node(id);
    if (column !== null) box.columns.add(column);
    box.height = HEAD + ROW * box.columns.size;
    return id;
  };
  touch(table, focus);
  for (const edge of edges) {
    const [from, to] = [touch(edge.source_table, edge.source_column), touch(edge.target_table, edge.target_column)];
    if (from !== to) graph.setEdge(from, to, {});
  }
  dagre.layout(graph);
  return graph;
}

function elements(lineage) {
  const layout = layOut(lineage);
  const positions = new Map();
  const node = (table, column, x, y) => {
    const isFocus = table === lineage.table && column === lineage.column;
    positions.set(idOf(table, column), { x, y });
    return {
      data: { id: idOf(table, column), label: column ?? table, table, column },
      position: { x, y },
      classes: [column === null ? "table" : "column", isFocus ? "focus" : "other"],
    };
  };
  // A column goes as high as what feeds it, so that few edges cross.
  const feeds = Map.groupBy(lineage.edges, (edge) => idOf(edge.target_table, edge.target_column));
  const level = (table, column) => {
    const [edge] = feeds.get(idOf(table, column)) ?? [];
    return (edge && positions.get(idOf(edge.source_table, edge.source_column))?.y) ?? Number.MAX_VALUE;
  };
  const boxes = layout
    .nodes()
    .map((id) => layout.node(id))
    .sort((a, b) => a.x - b.x);
  const nodes = boxes.flatMap(({ name, columns, x, y, height }) => {
    const top = y - height / 2;
    const ordered = [...columns].sort((a, b) => level(name, a) - level(name, b));
    return [
      node(name, null, x, top + HEAD / 2),
      ...ordered.map((it, at) => node(name, it, x, top + HEAD + ROW * (at + 0.5))),
    ];
  });
  const links = lineage.edges.map((edge) => {
    const [source, target] = [idOf(edge.source_table, edge.source_column), idOf(edge.target_table, edge.target_column)];
    const route = layout.edge(idOf(edge.source_table, null), idOf(edge.target_table, null))?.points ?? [];
    // Every other point of a route is in a rank of boxes, where the layout has left it a lane.
    const lanes = route.slice(1, -1).filter((point, at) => at % 2 === 1);
    return {
      data: { source, target, bend: bend(positions.get(source), lanes, positions.get(target)) },
      classes: edge.role === "value" ? "value" : "condition",
    };
  });
  return [...nodes, ...links];
}

/** Control points for a curve that passes each box level, in Cytoscape's terms: along and across the straight line. */
function bend(from, lanes, to) {
  const beside = (side) => (box) => ({ x: box.x + (side * (WIDTH + GAP)) / 2, y: box.y });
  const [before, after] = [beside(-1), beside(1)];
  const points = [after(from), ...lanes.flatMap((lane) => [before(lane), lane, after(lane)]), before(to)];
  const start = { x: from.x + WIDTH / 2, y: from.y };
  const [dx, dy] = [to.x - WIDTH / 2 - start.x, to.y - start.y];
  const length = Math.hypot(dx, dy);
  return {
    weights: points.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
    distances: points.map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length),
  };
}

const looks = () => ({
  ".table": { height: HEAD, "font-weight": 600, "background-color": color("raised") },
  "node.lit": { "background-color": color("accent-soft") },
  "node.focus": { "background-color": color("accent"), "border-color": color("accent"), color: color("on-accent") },
  edge: {
    width: 1.5,
    "curve-style": "unbundled-bezier",
    "edge-distances": "endpoints",
    "control-point-weights": "data(bend.weights)",
    "control-point-distances": "data(bend.distances)",
    "source-endpoint": "50% 0",
    "target-endpoint": "-50% 0",
    "target-arrow-shape": "triangle",
    "arrow-scale": 0.7,
    "line-color": color("series-0"),
    "target-arrow-color": color("series-0"),
    events: "no",
  },
  ".condition": {
    width: 1,
    "line-style": "dashed",
    "line-color": color("faint"),
    "target-arrow-color": color("faint"),
  },
});

/** Draws its property `lineage`. What is picked has a table and a column. */
class GraphElement extends Diagram {
  description = "Lineage graph. The table below lists the same links.";
  elements = () => elements(this.lineage);
  looks = looks;
  relatedTo = (node) => node.predecessors().union(node.successors());
}

customElements.define("serai-graph", GraphElement);
