import { action, formAction } from "../components/action.js";
import { grid, offsetOf, PAGE_SIZE, pager } from "../components/grid.js";
import { badge, card, code, filterBox, heading, tableLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { query, run } from "../lib/api.js";
import { capitalized, plural, time } from "../lib/format.js";
import { html, repeat } from "../lib/html.js";
import { statements } from "../lib/sql.js";
import { status, whenChanged } from "../lib/status.js";

const MATCHING = `FROM repository.schema_change
  WHERE strpos(lower(table_name || '.' || coalesce(column_name, '')), lower($1)) > 0`;
const FORMULA = "(<expression>)";
const LISTED_VIEWS = 3;
const EFFECT_TONES = {
  suspended: "bad",
  "still suspended": "bad",
  dropped: "bad",
  "column lost": "warn",
  resumed: "good",
  "column recovered": "good",
};
const ANSWERS = { VOID: "Go on without it", KEEP: "Keep as it is", "FOLLOW NAME": "Follow the name" };

const kindName = (kind) => capitalized(kind.toLowerCase().replaceAll("_", " "));

function effects(change) {
  const all = Object.entries(JSON.parse(change.views));
  const lines = all.map(([view, effect]) => html`<div>${view} ${badge(effect, EFFECT_TONES[effect])}</div>`);
  return all.length > LISTED_VIEWS
    ? html`<details>
        <summary>${plural(all.length, "view")}</summary>
        ${lines}
      </details>`
    : lines;
}

const HISTORY = [
  ["When", (it) => time(it.changed_at), "muted nowrap"],
  ["Change", (it) => badge(kindName(it.kind), it.kind.startsWith("DELETED") ? "warn" : "")],
  ["Of", (it) => html`${tableLink(it.table_name)} <strong>${it.column_name}</strong>`],
  [
    "Detail",
    (it) =>
      html`${[it.old_value, it.new_value].filter((value) => value !== null).join(" → ")}
      ${
        it.statement
          ? html`<details>
              <summary>Statement</summary>
              ${code(it.statement)}
            </details>`
          : null
      }`,
    "prose",
  ],
  ["Effect on views", effects],
];

export default function changes(page) {
  const history = page.load(async (signal) => {
    const filter = page.parameters.filter ?? "";
    const [{ total }] = await query(`SELECT count(*) AS total ${MATCHING}`, [filter], signal);
    const rows = await query(
      `SELECT * ${MATCHING} ORDER BY id DESC LIMIT $2 OFFSET $3`,
      [filter, PAGE_SIZE, offsetOf(page, total)],
      signal,
    );
    return { total: Number(total), rows };
  });

  whenChanged(
    ({ value }) => value.changes.map((it) => it.id),
    () => history.reload(),
    page.signal,
  );

  async function resolve(statement) {
    await run(statement);
    return "The change is answered";
  }

  function answer(statement) {
    const text = statement.replace(/^RESOLVE CHANGE \d+ AS /, "");
    if (text === `DERIVED ${FORMULA}`) {
      return html`<form
        class="row joined"
        @submit=${formAction(({ formula }) => resolve(statement.replace(FORMULA, () => `(${formula}\n)`)))}
      >
        <input name="formula" aria-label="Formula" placeholder="A formula, such as net + tax" required /><button>
          Derive it
        </button>
      </form>`;
    }
    const successor = /^RENAME TO (.*)/s.exec(text)?.[1];
    const label = successor ? `Rename to ${successor}` : (ANSWERS[text] ?? text);
    return action(html`<span title=${statement}>${label}</span>`, () => resolve(statement), successor ? "primary" : "");
  }

  const question = (it) =>
    html`<li class="stack tight">
      <div class="row">
        ${badge(kindName(it.kind), "warn")}<span class="muted small">Change ${it.id} · ${time(it.changed_at)}</span>
      </div>
      <h3>${it.question}</h3>
      ${it.views ? html`<p class="muted clamp">Concerns ${it.views}</p>` : null}
      <div class="row">${statements(it.answers).map(answer)}</div>
    </li>`;

  const questions = ({ changes: open }) =>
    open.length
      ? card(
          "Open questions",
          html`<ul class="items">
            ${repeat(open, (it) => it.id, question)}
          </ul>`,
        )
      : null;

  function list({ total, rows }) {
    if (total > 0)
      return html`${grid(HISTORY, rows, { key: (it) => it.id })}${pager(page, total, { onTurn: () => history.reload() })}`;
    return page.parameters.filter
      ? empty("No change matches", "Change the filter.", "search")
      : empty("No changes yet", "When a table changes shape, here or at a source, it is recorded here.", "changes");
  }

  return () =>
    html`${heading("Schema changes", "What changed shape, how the views followed, and what only you can decide.")}
    ${loaded(status, questions)}
    ${card(
      "History",
      loaded(history, list),
      filterBox(page, "Filter by table or column", () => history.reload()),
    )}`;
}
