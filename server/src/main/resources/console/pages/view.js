import { action } from "../components/action.js";
import { confirmed } from "../components/confirm.js";
import { badge, card, code, figure, heading, lineageButton, stateBadge, tabs } from "../components/parts.js";
import { plan } from "../components/plan.js";
import { preview } from "../components/preview.js";
import { empty, errorNote, loaded } from "../components/states.js";
import { viewRows } from "../components/view-rows.js";
import { query, run } from "../lib/api.js";
import { bytes, count, duration, rate } from "../lib/format.js";
import { html } from "../lib/html.js";
import { LiveRows, MOST_ROWS } from "../lib/live-rows.js";
import { address } from "../lib/page.js";
import { qualified } from "../lib/sql.js";
import { refreshStatus, status, viewName } from "../lib/status.js";

const nameInSql = (view) => qualified(view.schema, view.name);
const KIND = "SELECT upper(kind) AS keyword FROM repository.entity WHERE table_name = $1";

/** Such as `STARTABLE "public"."wide"`. One that has gone is left for the statement to report. */
async function kindAndName(view, signal) {
  const [found] = await query(KIND, [viewName(view)], signal);
  return `${found?.keyword ?? "VIEW"} ${nameInSql(view)}`;
}

/** Each begins to load when it is first shown, and returns the function that draws it. */
const TABS = {
  rows(page, view) {
    if (!view.materialized) return preview(page, nameInSql(view));
    const live = new LiveRows(nameInSql(view), view.rows > MOST_ROWS, page.signal);
    let sample;
    return () => html`${viewRows(page, live)}${live.isLarge ? (sample ??= preview(page, nameInSql(view)))() : null}`;
  },
  plan(page, view) {
    const answer = page.load((signal) => run(`EXPLAIN MAINTENANCE ${nameInSql(view)}`, [], signal));
    return () => card("Plan and cost", loaded(answer, plan));
  },
  definition(page, view) {
    const answer = page.load(async (signal) => query(`SHOW CREATE ${await kindAndName(view, signal)}`, [], signal));
    return () =>
      card(
        "Definition",
        loaded(answer, ([it]) => html`<div class="body">${code(it.definition)}</div>`),
      );
  },
};

async function drop(view) {
  const statement = `DROP ${await kindAndName(view)}`;
  if (!(await confirmed(`Drop ${viewName(view)}?`, code(statement), "Drop view"))) return null;
  await run(statement);
  await refreshStatus();
  location.hash = address("views");
  return `Dropped ${viewName(view)}`;
}

const figures = (view) =>
  html`<div class="figures">
    ${figure("Rows", count(view.rows), "In the view now")}
    ${figure("Lag", duration(view.lag_ms), "Behind the timeline")}
    ${figure("Changes", rate(view.changes_per_second), "Over the last minute")}
    ${figure("Memory", bytes(view.state_bytes), "Of its operators")}
  </div>`;

export default function viewPage(page) {
  const { name } = page.parameters;
  const opened = {};
  // The last status may be older than the view.
  const fresh = page.load(() => refreshStatus().then(() => true));

  function content({ views }) {
    const view = views.find((it) => viewName(it) === name);
    if (!view)
      return loaded(fresh, () =>
        empty(
          `There is no view ${name ?? ""}`,
          html`It may have been renamed or dropped. See <a href="#/views">all views</a>.`,
        ),
      );
    const labels = { rows: "Rows", ...(view.materialized && { plan: "Plan" }), definition: "Definition" };
    const tab = Object.hasOwn(labels, page.parameters.tab) ? page.parameters.tab : "rows";
    const isReadable = !(tab === "rows" && view.error);
    const remedy = view.state === "suspended" ? html`<a class="button" href="#/changes">See schema changes</a>` : null;
    return html`${heading(
      html`${name} ${view.state ? stateBadge(view.state) : badge("not materialized")}`,
      view.materialized ? "Materialized view" : "A view that is computed when it is read",
      html`<a class="button" href=${address("table", { name })}>Columns</a
        >${lineageButton(name)}${action("Drop", () => drop(view))}`,
    )}
    ${errorNote(view.error && { message: view.error }, remedy)} ${view.materialized ? figures(view) : null}
    ${tabs(labels, tab, (it) => page.set({ tab: it }))}
    ${isReadable ? (opened[tab] ??= TABS[tab](page, view))() : card("Rows", empty("The view cannot be read", "Its rows return here when it can.", "alert"))}`;
  }
  return () => loaded(status, content);
}
