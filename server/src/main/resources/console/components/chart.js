import { html } from "../lib/html.js";
import { loadLibrary } from "../lib/library.js";
import { color, fontFamily } from "../lib/theme.js";

await loadLibrary("chart.js/dist/chart.umd.min.js");
const { Chart } = window;

const LONGEST_LABEL = 40;

/** Draws on a canvas, so no label or tooltip is ever read as markup. */
class ChartElement extends HTMLElement {
  #chart;
  #config;

  set config(config) {
    this.#config = config;
    if (!this.#chart) return;
    Object.assign(this.#chart, { data: config.data, options: config.options });
    this.#chart.update();
  }

  connectedCallback() {
    Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });
    Chart.defaults.font.family = fontFamily();
    this.replaceChildren(document.createElement("canvas"));
    this.#chart = new Chart(this.firstChild, this.#config);
  }

  disconnectedCallback() {
    this.#chart.destroy();
    this.#chart = undefined;
  }
}

customElements.define("serai-chart", ChartElement);

const chart = (description, config, size = "") =>
  html`<serai-chart class=${size} role="img" aria-label=${description} .config=${config}></serai-chart>`;

const axis = (hasGrid, ticks, more = {}) => ({
  grid: { display: hasGrid, color: color("line"), drawTicks: false },
  border: { display: false },
  ticks: { color: color("muted"), padding: 8, maxRotation: 0, ...ticks },
  ...more,
});

const plugins = (callbacks) => ({
  legend: { display: false },
  tooltip: { displayColors: false, padding: 10, callbacks },
});

export const seriesColor = (at) => color(`series-${at}`);

/** Takes points {x, y}, the range of x, and how each coordinate is written. */
export function lineChart(description, points, { min, max, formatX, formatY, unit, series = 0, size }) {
  const line = { data: points, borderColor: seriesColor(series), backgroundColor: `${seriesColor(series)}22` };
  const look = {
    fill: true,
    clip: false,
    borderWidth: 2,
    pointRadius: points.length < 3 ? 3 : 0,
    cubicInterpolationMode: "monotone",
  };
  const options = {
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: axis(false, { callback: formatX, count: 5 }, { type: "linear", min, max }),
      y: axis(true, { callback: formatY, maxTicksLimit: 5, precision: 0, stepSize: unit }, { min: 0, suggestedMax: 4 }),
    },
    plugins: plugins({ title: ([it]) => formatX(it.parsed.x), label: (it) => formatY(it.parsed.y) }),
  };
  return chart(description, { type: "line", data: { datasets: [{ ...line, ...look }] }, options }, size);
}

/** Takes bars {label, value}. */
export function barChart(description, bars, format) {
  const labels = bars.map((it) => it.label);
  const shortened = (at) => (labels[at].length > LONGEST_LABEL ? `…${labels[at].slice(-LONGEST_LABEL)}` : labels[at]);
  const dataset = {
    data: bars.map((it) => it.value),
    backgroundColor: seriesColor(0),
    borderRadius: 4,
    maxBarThickness: 22,
    minBarLength: 3,
  };
  const options = {
    indexAxis: "y",
    interaction: { mode: "index", axis: "y", intersect: false },
    scales: {
      x: axis(true, { precision: 0, maxTicksLimit: 8 }),
      y: axis(false, { callback: shortened, autoSkip: false }),
    },
    plugins: plugins({ label: (it) => format(it.raw) }),
  };
  return chart(
    description,
    { type: "bar", data: { labels, datasets: [dataset] }, options },
    bars.length > 5 ? "tall" : "",
  );
}

/** Takes up to eight slices {label, value}, and lists them beside the pie. */
export function pieChart(description, slices, format) {
  const dataset = {
    data: slices.map((it) => it.value),
    backgroundColor: slices.map((it, at) => seriesColor(at)),
    borderColor: color("surface"),
  };
  const data = { labels: slices.map((it) => it.label), datasets: [dataset] };
  return html`<div class="pie">
    ${chart(description, { type: "pie", data, options: { plugins: plugins({ label: (it) => format(it.raw) }) } })}
    <ul>
      ${slices.map(
        (it, at) =>
          html`<li>
            <i .style=${`background: ${seriesColor(at)}`}></i><span class="grow">${it.label}</span
            ><span class="muted number">${format(it.value)}</span>
          </li>`,
      )}
    </ul>
  </div>`;
}
