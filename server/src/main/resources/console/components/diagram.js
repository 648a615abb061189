import { html, render } from "../lib/html.js";
import { loadLibrary } from "../lib/library.js";
import { color, fontFamily } from "../lib/theme.js";
import cytoscape from "../webjars/cytoscape/dist/cytoscape.esm.min.mjs";
import { iconButton } from "./icon.js";

await loadLibrary("dagre/dist/dagre.min.js");
export const { dagre } = window;

export const WIDTH = 190;
export const HEAD = 32;
export const ROW = 24;
const LEAST_HEIGHT = 400;
const MOST_HEIGHT = 900;
const MARGIN = 24;
const LEAST_ZOOM = 0.7;
const MOST_ZOOM = 1.15;

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

const nodeStyle = () => ({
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
});

/**
 * Draws boxes and lines on a canvas, and sends "pick" with the data of the box that is clicked. A subclass has a
 * `description`, and gives the `elements()`, their `looks()` by selector, and what is `relatedTo(node)`.
 */
export class Diagram extends HTMLElement {
  #graph;
  #restyle = () => this.#graph.style(this.#style());

  connectedCallback() {
    render(
      html`<div class="canvas" role="img" aria-label=${this.description}></div>
        <div class="card zoom">
          ${iconButton("plus", "Zoom in", () => this.#zoom(1.25))}${iconButton("minus", "Zoom out", () => this.#zoom(0.8))}
          ${iconButton("fit", "Show all", () => this.#graph.fit(undefined, MARGIN))}
        </div>`,
      this,
    );
    this.classList.add("diagram");
    const graph = cytoscape({
      container: this.querySelector(".canvas"),
      elements: this.elements(),
      style: this.#style(),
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

  /** Marks another box, and moves nothing. */
  moveFocus(id) {
    this.#graph?.nodes().removeClass("focus").getElementById(id).addClass("focus");
  }

  #style() {
    const looks = { node: nodeStyle(), ...this.looks(), "edge.dim": { opacity: 0.15 } };
    return Object.entries(looks).map(([selector, style]) => ({ selector, style }));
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
    const path = node.union(this.relatedTo(node)).addClass("lit");
    this.#graph.edges().difference(path).addClass("dim");
  }

  #zoom(factor) {
    const renderedPosition = { x: this.clientWidth / 2, y: this.clientHeight / 2 };
    this.#graph.zoom({ level: this.#graph.zoom() * factor, renderedPosition });
  }
}
