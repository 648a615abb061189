import { lineChart, pieChart } from "../components/chart.js";
import { pagedGrid } from "../components/grid.js";
import { badge, card, figure, filterBox, heading, matchesFilter, select, tabs } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { query } from "../lib/api.js";
import { bytes, count, instant, plural, time } from "../lib/format.js";
import { html } from "../lib/html.js";

const WAREHOUSE = "warehouse";
const MOST_SLICES = 8;
const DAY_MS = 86_400_000;
const OBJECTS = "SELECT * FROM repository.storage WHERE scope = $1 ORDER BY bytes DESC, name";
const GROWTH =
  "SELECT measured_at, sum(bytes) AS bytes FROM repository.storage_history WHERE scope = $1 GROUP BY 1 ORDER BY 1";
const SCOPES = "SELECT DISTINCT scope FROM repository.storage ORDER BY 1";

const COLUMNS = [
  ["Name", (it) => it.name],
  ["Kind", (it) => it.kind, "muted"],
  ["Class", (it) => badge(it.size_class, { big: "warn", intermediate: "accent" }[it.size_class])],
  ["Rows", (it) => count(it.rows), "number"],
  ["On disk", (it) => bytes(it.disk_bytes), "number muted"],
  ["In memory", (it) => bytes(it.memory_bytes), "number muted"],
  ["Total", (it) => bytes(it.bytes), "number"],
];

const sum = (items, field) => items.reduce((total, it) => total + Number(it[field]), 0);

function slices(objects, field) {
  const groups = Map.groupBy(objects, (it) => it[field]);
  const all = [...groups]
    .map(([label, group]) => ({ label, value: sum(group, "bytes") }))
    .sort((a, b) => b.value - a.value);
  if (all.length <= MOST_SLICES) return all;
  const rest = all.splice(MOST_SLICES - 1);
  return [...all, { label: `${count(rest.length)} others`, value: sum(rest, "value") }];
}

function growth(samples) {
  if (samples.length < 2)
    return empty(
      "No growth to show yet",
      "Serai measures every ten minutes, and keeps a sample if a size has changed.",
      "overview",
    );
  const points = samples.map((it) => ({ x: instant(it.measured_at).getTime(), y: Number(it.bytes) }));
  const [min, max] = [points[0].x, points.at(-1).x];
  const style = max - min > 2 * DAY_MS ? { dateStyle: "medium" } : { timeStyle: "short" };
  const formatX = (x) => new Date(x).toLocaleString(undefined, style);
  const unit = 2 ** Math.ceil(Math.log2(Math.max(4, ...points.map((it) => it.y)) / 4));
  return lineChart("Total size over time", points, { min, max, formatX, formatY: bytes, unit });
}

export default function storage(page) {
  const scope = () => page.parameters.scope || WAREHOUSE;
  const measured = page.load(async (signal) => {
    const objects = await query(OBJECTS, [scope()], signal);
    const [samples, scopes] = await Promise.all([query(GROWTH, [scope()], signal), query(SCOPES, [], signal)]);
    return { objects, samples, scopes };
  });

  function choose(chosen) {
    page.set({ scope: chosen, page: null });
    measured.reload();
  }

  function content({ objects, samples }) {
    if (objects.length === 0)
      return html`<div class="card">
        ${empty("Nothing is measured", "The source has no tables, or has not answered.", "storage")}
      </div>`;
    const total = sum(objects, "bytes");
    const grown = samples.length ? total - samples[0].bytes : null;
    const by = page.parameters.by === "kind" ? "kind" : "name";
    const shown = objects.filter((it) => matchesFilter(page, it.name, it.kind, it.size_class));
    return html`<div class="figures">
        ${figure("Total", bytes(total), plural(objects.length, "object"))}
        ${figure("On disk", bytes(sum(objects, "disk_bytes")), scope() === WAREHOUSE ? "The data folder" : "As the source reports it")}
        ${figure("In memory", bytes(sum(objects, "memory_bytes")), "An estimate")}
        ${figure("Growth", `${grown > 0 ? "+" : ""}${bytes(grown)}`, `Since ${time(samples[0]?.measured_at)}`)}
      </div>
      <div class="columns">
        ${card(
          "Share",
          pieChart("Share of the total size", slices(objects, by), bytes),
          tabs({ name: "By object", kind: "By kind" }, by, (it) => page.set({ by: it })),
        )}
        ${card("Growth", growth(samples))}
      </div>
      ${card("Objects", shown.length ? pagedGrid(page, COLUMNS, shown) : empty("Nothing matches", "Change the filter.", "search"), filterBox(page, "Filter objects"))}`;
  }

  function scopeChoice() {
    const sources = measured.value?.scopes.map((it) => it.scope).filter((it) => it !== WAREHOUSE) ?? [];
    return select(
      "Scope",
      [[WAREHOUSE, "The warehouse"], ...sources.map((it) => [it, `Source ${it}`])],
      scope(),
      choose,
    );
  }
  return () =>
    html`${heading("Storage", "What takes the space, here and at the sources.", scopeChoice())}${loaded(measured, content)}`;
}
