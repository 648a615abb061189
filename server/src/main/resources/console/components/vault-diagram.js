import { color } from "../lib/theme.js";
import { dagre, Diagram, HEAD, WIDTH } from "./diagram.js";

const SATELLITE = 20;

/** Each hub and link stands on its satellites. A table that refers to another is above it. */
function elements(boxes, focus) {
  const layout = new dagre.graphlib.Graph().setGraph({ ranksep: 30, nodesep: 20 });
  for (const box of boxes) layout.setNode(box.name, { width: WIDTH, height: HEAD + SATELLITE * box.satellites.length });
  const ends = boxes.flatMap((link) => link.hubs.map((hub, at) => (at === 0 ? [hub, link] : [link, hub])));
  for (const [above, below] of ends) layout.setEdge(above.name, below.name, {});
  dagre.layout(layout);

  const node = ({ name, label, kind }, x, y) => ({
    data: { id: name, label, kind },
    position: { x, y },
    classes: name === focus ? "focus" : "",
  });
  const nodes = boxes.flatMap((box) => {
    const { x, y, height } = layout.node(box.name);
    const top = y - height / 2;
    const satellites = box.satellites.map((it, at) => node(it, x, top + HEAD + SATELLITE * (at + 0.5)));
    return [node(box, x, top + HEAD / 2), ...satellites];
  });
  // A line leaves a stack at its foot, and enters the next at its head.
  const edges = ends.map((pair) => {
    const [upper, lower] = pair.toSorted((a, b) => layout.node(a.name).y - layout.node(b.name).y);
    const boxNames = pair.map((it) => it.name);
    return { data: { source: (upper.satellites.at(-1) ?? upper).name, target: lower.name, boxNames } };
  });
  return [...nodes, ...edges];
}

const tinted = (name, opacity) => ({
  "background-color": color(name),
  "background-opacity": opacity,
  "border-color": color(name),
});

const looks = () => ({
  "node[kind $= 'satellite']": {
    ...tinted("series-2", 0.22),
    width: WIDTH - 20,
    height: SATELLITE,
    "text-max-width": WIDTH - 26,
  },
  "node[kind = 'tracking satellite']": { ...tinted("series-7", 0.15), color: color("muted"), "border-style": "dashed" },
  "node[kind = 'hub']": { ...tinted("series-1", 0.3), height: HEAD, "font-weight": 600, "font-size": 14 },
  "node[kind = 'link']": {
    ...tinted("series-0", 0.25),
    height: HEAD,
    "font-weight": 600,
    shape: "round-rectangle",
    "corner-radius": HEAD / 2,
  },
  "node.lit": { "background-opacity": 0.45 },
  "node.focus": { "border-width": 3, "border-color": color("text"), "border-style": "solid" },
  edge: {
    width: 1.5,
    "curve-style": "bezier",
    "source-endpoint": "0 50%",
    "target-endpoint": "0 -50%",
    "line-color": color("faint"),
    events: "no",
  },
});

/** Draws its property `boxes`, with the table named by `chosen` marked. What is picked has that name as its id. */
class VaultDiagram extends Diagram {
  #chosen;
  description = "The vault's hubs, links and satellites. The table below lists the same.";
  elements = () => elements(this.boxes, this.#chosen);
  looks = looks;
  relatedTo = (node) =>
    node
      .cy()
      .edges()
      .filter((edge) => edge.data("boxNames").includes(node.id()));

  set chosen(name) {
    this.#chosen = name;
    this.moveFocus(name);
  }
}

customElements.define("serai-vault", VaultDiagram);
