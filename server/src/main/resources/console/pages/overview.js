import { action } from "../components/action.js";
import { lineChart } from "../components/chart.js";
import { grid, pagedGrid } from "../components/grid.js";
import { icon } from "../components/icon.js";
import { badge, card, code, figure, heading, stateBadge, viewLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { run } from "../lib/api.js";
import { bytes, count, duration, percent, rate } from "../lib/format.js";
import { html, repeat } from "../lib/html.js";
import { problems } from "../lib/problems.js";
import { HISTORY_MS, longestLag, status, viewName } from "../lib/status.js";

const FIRST_PROBLEMS = 5;
const BUSIEST_VIEWS = 6;
const SHORTEST_SPAN_MS = 20_000;
const FIRST_SOURCE = `CREATE SOURCE shop TYPE postgres WITH (
  url = 'jdbc:postgresql://localhost/shop', username = 'postgres', password = '{{env:SHOP_PASSWORD}}');`;

const STATE = ["State", (it) => stateBadge(it.state)];
const LAG = ["Lag", (it) => duration(it.lag_ms), "number"];
const CHANGES = ["Changes", (it) => rate(it.changes_per_second), "number"];
const NAME = ["Name", (it) => html`<strong>${it.name}</strong> <span class="muted">${it.type}</span>`];

function problem({ tone, title, cause, remedy, link, resume }) {
  return html`<li class=${tone}>
    ${icon("alert")}
    <div class="grow">
      <strong>${title}</strong
      >${cause ? html`<p>${cause}</p>` : null}${remedy ? html`<p class="muted">${remedy}</p>` : null}
    </div>
    ${link ? html`<a class="button" href=${link[1]}>${link[0]}</a>` : null}
    ${resume ? action("Resume", () => run(resume).then(() => "Resumed")) : null}
  </li>`;
}

function attention(page, all) {
  if (all.length === 0) return html`<p class="note good">${icon("check")}Nothing needs your attention.</p>`;
  const shown = page.parameters.problems ? all : all.slice(0, FIRST_PROBLEMS);
  return card(
    "Needs attention",
    html`<ul class="problems">
        ${repeat(shown, (it) => it.title, problem)}
      </ul>
      ${shown.length < all.length ? html`<footer><button @click=${() => page.set({ problems: "all" })}>Show all ${count(all.length)}</button></footer>` : null}`,
  );
}

function figures({ sources, timeline }, views) {
  const current = views.filter((it) => it.state === "current").length;
  const changes = sources.reduce((sum, it) => sum + (it.changes_per_second ?? 0), 0);
  return html`<div class="figures">
    ${figure("Source lag", duration(sources.length ? longestLag(sources) : null), "The longest, of any source")}
    ${figure("Rows arriving", rate(changes), "Over the last minute")}
    ${figure("Views current", `${count(current)} of ${count(views.length)}`, "Exact as of the last commit")}
    ${figure("Transactions", rate(timeline.transactions_per_second), `Timeline: ${count(timeline.queue_depth)} queued, ${duration(timeline.lag_ms)} behind`)}
  </div>`;
}

function history(title, field, formatY, series) {
  const max = status.samples.at(-1).time;
  const span = Math.min(HISTORY_MS, Math.max(SHORTEST_SPAN_MS, max - status.samples[0].time));
  const points = status.samples.filter((it) => it[field] !== null).map((it) => ({ x: it.time, y: it[field] }));
  const formatX = (x) => (max - x < 500 ? "now" : `−${Math.round((max - x) / 1000)} s`);
  return card(title, lineChart(title, points, { min: max - span, max, formatX, formatY, series, size: "short" }));
}

function sourceCard(page, sources) {
  const columns = [NAME, STATE, LAG, CHANGES];
  return card(
    "Sources",
    sources.length
      ? pagedGrid(page, columns, sources, { parameter: "sources" })
      : empty("No sources", "CREATE SOURCE connects a database, a folder or a topic."),
  );
}

function sinkCard(page, sinks) {
  const columns = [NAME, STATE, LAG, ["Deliveries", (it) => count(it.delivery), "number"]];
  return card(
    "Sinks",
    sinks.length
      ? pagedGrid(page, columns, sinks, { parameter: "sinks" })
      : empty("No sinks", "CREATE SINK keeps a table, files or a topic equal to a view."),
  );
}

function memberCard(page, members) {
  const [{ epoch }] = members;
  if (epoch === null) return null;
  const columns = [
    ["Address", (it) => html`<strong>${it.address}</strong>`],
    ["SQL address", (it) => it.sql_address],
    ["Role", (it) => badge(it.role, it.role === "leader" ? "good" : "")],
    ["State", (it) => bytes(it.state_bytes), "number"],
    ["Share", (it) => percent(it.state_share), "number"],
    ["Source routes", (it) => count(it.source_routes), "number"],
  ];
  return card(
    "Members",
    pagedGrid(page, columns, members, { parameter: "members", key: (it) => it.address }),
    html`<span class="muted">Epoch ${epoch}</span>`,
  );
}

function viewCard(views) {
  const busiest = views.toSorted((a, b) => b.changes_per_second - a.changes_per_second).slice(0, BUSIEST_VIEWS);
  const columns = [["Name", (it) => viewLink(viewName(it))], STATE, LAG, CHANGES];
  return views.length
    ? card("Busiest views", grid(columns, busiest, { key: viewName }), html`<a href="#/views">All views</a>`)
    : card(
        "Views",
        empty(
          "No materialized views",
          html`<a href="#/views/new">Register a query</a>, and Serai keeps its result exact.`,
          "views",
        ),
      );
}

const welcome = () =>
  card(
    "Get started",
    html`<div class="body stack">
      <p>
        Connect a source with <code>serai sql</code> or psql. Then <a href="#/views/new">register a view</a> over its
        tables.
      </p>
      ${code(FIRST_SOURCE)}
    </div>`,
  );

export default function overview(page) {
  function content(now) {
    const views = now.views.filter((it) => it.materialized);
    const wrong = problems(now);
    const isNew = wrong.length + now.sources.length + now.views.length === 0;
    return html`${isNew ? welcome() : attention(page, wrong)} ${figures(now, views)}
      <div class="columns">${history("Transactions", "rate", rate, 0)}${history("Source lag", "lag", duration, 1)}</div>
      <div class="columns">
        <div class="stack">${sourceCard(page, now.sources)}${sinkCard(page, now.sinks)}</div>
        ${viewCard(views)}
      </div>
      ${memberCard(page, now.members)}`;
  }
  const connection = () => (status.error ? badge("offline", "dot bad") : badge("live", "dot good"));
  return () =>
    html`${heading("Overview", "What flows through the warehouse, and what needs you.", connection())}${loaded(status, content)}`;
}
