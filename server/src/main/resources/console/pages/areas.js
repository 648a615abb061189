import { action, formAction, perform } from "../components/action.js";
import { confirmed } from "../components/confirm.js";
import { iconButton } from "../components/icon.js";
import { card, heading, tableLink } from "../components/parts.js";
import { empty, loaded } from "../components/states.js";
import { allTables, tableNamed, tableSuggestions } from "../components/table-picker.js";
import { query, run } from "../lib/api.js";
import { html, repeat } from "../lib/html.js";
import { identifier, literal, relation } from "../lib/sql.js";

const AREAS = "SELECT name, description FROM repository.subject_area ORDER BY name";
const MEMBERS = "SELECT subject_area, table_name FROM repository.subject_area_table ORDER BY table_name";

export default function areas(page) {
  const model = page.load((signal) =>
    Promise.all([query(AREAS, [], signal), query(MEMBERS, [], signal), allTables(signal)]),
  );

  async function change(statement, outcome, form) {
    await run(statement);
    form?.reset();
    await model.reload();
    return outcome;
  }

  function create({ name, description }, form) {
    const comment = description ? ` COMMENT ${literal(description)}` : "";
    return change(`CREATE SUBJECT AREA ${identifier(name)}${comment}`, `Created ${name}`, form);
  }

  async function drop({ name }) {
    const isSure = await confirmed(`Drop the subject area ${name}?`, "Its tables stay as they are.", "Drop area");
    return isSure && change(`DROP SUBJECT AREA ${identifier(name)}`, `Dropped ${name}`);
  }

  function areaCard(area, members, tables) {
    const alter = (verb, name) =>
      `ALTER SUBJECT AREA ${identifier(area.name)} ${verb} TABLE ${relation(tableNamed(tables, name).schema_name, name)}`;
    const remove = (name) => (event) =>
      perform(event.currentTarget, () => change(alter("DROP", name), `Took ${name} out of ${area.name}`));
    const add = ({ table }, form) => change(alter("ADD", table), `Added ${table} to ${area.name}`, form);
    const names = members.filter((it) => it.subject_area === area.name).map((it) => it.table_name);
    return card(
      area.name,
      html`<div class="body stack tight grow">
          ${area.description ? html`<p class="muted">${area.description}</p>` : null}
          ${
            names.length
              ? html`<ul class="chips">
                  ${names.map((name) => html`<li>${tableLink(name)}${iconButton("close", `Take out ${name}`, remove(name))}</li>`)}
                </ul>`
              : html`<p class="muted">It has no tables yet.</p>`
          }
        </div>
        <footer>
          <form class="row grow" @submit=${formAction(add)}>
            <input
              class="grow"
              name="table"
              list="tables"
              aria-label="Table to add"
              placeholder="Add a table or a view"
              required
            /><button>Add</button>
          </form>
        </footer>`,
      action("Drop", () => drop(area), "quiet"),
    );
  }

  function list([all, members, tables]) {
    if (all.length === 0)
      return html`<div class="card">
        ${empty("No subject areas", "Name one above, such as Sales or Finance, and then add its tables.", "areas")}
      </div>`;
    return html`<div class="columns">
        ${repeat(
          all,
          (it) => it.name,
          (it) => areaCard(it, members, tables),
        )}
      </div>
      ${tableSuggestions(tables)}`;
  }

  return () =>
    html`${heading("Subject areas", "Tables grouped as the business thinks of them.")}
      <form class="row" @submit=${formAction(create)}>
        <input name="name" aria-label="Name" placeholder="Name of a new area" required />
        <input class="grow" name="description" aria-label="Description" placeholder="What it covers" />
        <button class="primary">Create area</button>
      </form>
      ${loaded(model, list)}`;
}
