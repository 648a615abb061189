import { perform } from "../components/action.js";
import "../components/editor.js";
import { card, heading, select } from "../components/parts.js";
import { plan } from "../components/plan.js";
import { empty, errorNote, loading } from "../components/states.js";
import { query, run } from "../lib/api.js";
import { html } from "../lib/html.js";
import { address } from "../lib/page.js";
import { redraw } from "../lib/redraw.js";
import { session } from "../lib/session.js";
import { qualified } from "../lib/sql.js";
import { refreshStatus } from "../lib/status.js";

const PAUSE_MS = 500;
const EXAMPLE = "SELECT region, sum(amount) AS total\nFROM shop.orders\nGROUP BY region";
const NAMES = `
  SELECT quote_ident(schema_name) || '.' || quote_ident(substr(table_name, length(schema_name) + 2)) AS value, kind AS meta
  FROM repository.entity UNION SELECT quote_ident(column_name), 'column' FROM repository.attribute`;
const BLANK = { schema: "public", name: "", text: "" };

/** Outlasts a visit to another page, as to look up a column. */
const draft = { ...BLANK };
session.addEventListener("logout", () => Object.assign(draft, BLANK));

/** Runs the draft's query after a prefix. An error within the query gets a `fault` that the editor can mark. */
function runAfter(prefix, signal) {
  return run(prefix + draft.text, [], signal).catch((error) => {
    const offset = error.position - 1 - [...prefix].length;
    throw Object.assign(error, { fault: offset >= 0 ? { offset, message: error.message } : null });
  });
}

const creation = (name) => `CREATE MATERIALIZED VIEW ${qualified(draft.schema, name)} AS\n`;

export default function newView(page) {
  let timer;
  let refusal = null;
  let isEdited = false;
  const schemas = page.load((signal) => query("SHOW SCHEMAS", [], signal));
  const names = page.load((signal) => query(NAMES, [], signal));
  const check = page.load(async (signal) => {
    isEdited = false;
    return draft.text.trim() ? runAfter(`EXPLAIN MAINTENANCE ${creation(draft.name || "new view")}`, signal) : null;
  });

  function edit(change) {
    Object.assign(draft, change);
    refusal = null;
    isEdited = true;
    clearTimeout(timer);
    timer = setTimeout(() => check.reload(), PAUSE_MS);
    redraw();
  }

  async function create() {
    const name = `${draft.schema}.${draft.name}`;
    clearTimeout(timer);
    try {
      await runAfter(creation(draft.name));
    } catch (error) {
      refusal = error;
      return null;
    }
    Object.assign(draft, BLANK);
    await refreshStatus();
    if (!page.signal.aborted) location.hash = address("view", { name });
    return `Created ${name}`;
  }

  function submit(event) {
    event.preventDefault();
    perform(event.submitter, create);
  }

  function form() {
    const error = refusal ?? (isEdited ? null : check.error);
    const own = schemas.value?.filter((it) => !it.source_type && it.name !== "archive").map((it) => it.name) ?? [
      draft.schema,
    ];
    return html`<form class="card" @submit=${submit}>
      <header>
        ${select(
          "Schema",
          own.map((it) => [it, it]),
          draft.schema,
          (schema) => edit({ schema }),
        )}
        <input
          class="grow"
          aria-label="Name"
          placeholder="Name of the view"
          required
          .value=${draft.name}
          @input=${(event) => edit({ name: event.target.value })}
        />
      </header>
      <serai-editor
        placeholder=${EXAMPLE}
        .text=${draft.text}
        .names=${names.value ?? []}
        .fault=${error?.fault ?? null}
        @edit=${(event) => edit({ text: event.detail })}
        @run=${() => check.reload()}
      ></serai-editor>
      <footer>
        <span class="grow muted small">Ctrl+Space completes a name.</span>
        <button type="button" @click=${() => check.reload()}>Explain</button>
        <button class="primary" ?disabled=${!draft.text.trim()}>Create view</button>
      </footer>
      ${errorNote(error)}
    </form>`;
  }

  function outlook() {
    if (check.value) return html`<div class=${isEdited || check.isLoading ? "stale" : ""}>${plan(check.value)}</div>`;
    if (check.isLoading) return loading();
    return check.error
      ? empty("No plan yet", "Correct the error to see it.", "alert")
      : empty(
          "Write a query",
          "You see what each change will cost, and what is stored, before anything is created.",
          "views",
        );
  }

  return () =>
    html`${heading("New view", "Serai computes it once, and from then on applies only the changes.")}
      <div class="columns top">${form()}${card("Plan and cost", outlook())}</div>`;
}
