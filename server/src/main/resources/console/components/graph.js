import { html, render } from "../lib/html.js";
import { loadLibrary } from "../lib/library.js";
import { color, fontFamily } from "../lib/theme.js";
import cytoscape from "../webjars/cytoscape/dist/cytoscape.esm.min.mjs";
import { iconButton } from "./icon.js";

await loadLibrary("dagre/dist/dagre.min.js");
const { dagre } = window;

const WIDTH = 190;
const HEAD = 32;
const ROW = 24;
const GAP = 80;
const LEAST_HEIGHT = 400;
const MOST_HEIGHT = 900;
const MARGIN = 24;
const LEAST_ZOOM = 0.7;
const MOST_ZOOM = 1.15;

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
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

const style = () =>
  Object.entries({
    node: {
      shape: "rectangle",
      width: WIDTH,
      height: ROW,
      label: "data(label)",
      color: color("text"),
      "background-color": color("surface"),
      "border-width": 1,
      "border-color": color("border"),
      "font-family": fontFamily().replaceAll('"', ""),
      "font-size": 12,
      "text-valign": "center",
      "text-wrap": "ellipsis",
      "text-max-width": WIDTH - 14,
      "overlay-opacity": 0,
    },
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
    "edge.dim": { opacity: 0.15 },
  }).map(([selector, properties]) => ({ selector, style: properties }));

/** Draws its property `lineage` on a canvas, and sends "pick" with the table and the column that is clicked. */
class GraphElement extends HTMLElement {
  #graph;
  #restyle = () => this.#graph.style(style());

  connectedCallback() {
    render(
      html`<div class="canvas" role="img" aria-label="Lineage graph. The table below lists the same links."></div>
        <div class="card zoom">
          ${iconButton("plus", "Zoom in", () => this.#zoom(1.25))}${iconButton("minus", "Zoom out", () => this.#zoom(0.8))}
          ${iconButton("fit", "Show all", () => this.#graph.fit(undefined, MARGIN))}
        </div>`,
      this,
    );
    const graph = cytoscape({
      container: this.querySelector(".canvas"),
      elements: elements(this.lineage),
      style: style(),
      layout: { name: "preset", fit: false },
      minZoom: 0.1,
      maxZoom: 2,
      autoungrabify: true,
      autounselectify: true,
      userZoomingEnabled: false,
    });
    this.#graph = graph;
    this.#frame();
    graph.on("tap", "node", ({ target }) => this.dispatchEvent(new CustomEvent("pick", { detail: target.data() })));
    graph.on("mouseover", "node", ({ target }) => this.#light(target));
    graph.on("mouseout", "node", () => this.#light(null));
    addEventListener("themechange", this.#restyle);
  }

  disconnectedCallback() {
    removeEventListener("themechange", this.#restyle);
    this.#graph.destroy();
  }

  /** Grows to hold the graph at a readable size. Of one that is still too large, it shows the part around the focus. */
  #frame() {
    const graph = this.#graph;
    const { x1, y1, w, h } = graph.elements().boundingBox();
    const zoom = clamp(LEAST_ZOOM, Math.min((this.clientWidth - 2 * MARGIN) / w, (0.7 * innerHeight) / h), MOST_ZOOM);
    this.style.height = `${clamp(LEAST_HEIGHT, h * zoom + 2 * MARGIN, MOST_HEIGHT)}px`;
    const focus = graph.$(".focus").position();
    const offset = (room, start, size, center) => {
      const spare = room - size * zoom;
      const lead = spare >= 0 ? spare / 2 : clamp(spare - MARGIN, room / 2 - (center - start) * zoom, MARGIN);
      return lead - start * zoom;
    };
    const pan = { x: offset(this.clientWidth, x1, w, focus.x), y: offset(this.clientHeight, y1, h, focus.y) };
    graph.resize().viewport({ zoom, pan });
  }

  #light(node) {
    this.#graph.elements().removeClass("lit dim");
    this.classList.toggle("pointing", node !== null);
    this.title = node?.data("label") ?? "";
    if (node === null) return;
    const path = node.union(node.predecessors()).union(node.successors()).addClass("lit");
    this.#graph.edges().difference(path).addClass("dim");
  }

  #zoom(factor) {
    const renderedPosition = { x: this.clientWidth / 2, y: this.clientHeight / 2 };
    this.#graph.zoom({ level: this.#graph.zoom() * factor, renderedPosition });
  }
}

customElements.define("serai-graph", GraphElement);
