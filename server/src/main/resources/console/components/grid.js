import { count } from "../lib/format.js";
import { html, repeat } from "../lib/html.js";

export const PAGE_SIZE = 25;
const LONGEST_VALUE = 300;
const NUMERIC = /^(smallint|integer|bigint|numeric|real|double precision)(\(.*\))?$/;

/** A column is [title, function of a row, class]. A row keeps its element for as long as its key lasts. */
export const grid = (columns, rows, { key = (row, at) => at, look = () => "" } = {}) =>
  html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${columns.map(([title, , kind = ""]) => html`<th scope="col" class=${kind}>${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${repeat(
          rows,
          key,
          (row) =>
            html`<tr class=${look(row)}>
              ${columns.map(([, cell, kind = ""]) => html`<td class=${kind}>${cell(row)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** The first row of the part that a parameter of the page asks for, within the rows that there are. */
export function offsetOf(page, total, parameter = "page") {
  const asked = Number.parseInt(page.parameters[parameter], 10) || 1;
  return Math.max(0, Math.min(asked, Math.ceil(total / PAGE_SIZE)) - 1) * PAGE_SIZE;
}

export function pager(page, total, { parameter = "page", onTurn } = {}) {
  if (total <= PAGE_SIZE) return null;
  const offset = offsetOf(page, total, parameter);
  const turn = (by) => () => {
    page.set({ [parameter]: String(offset / PAGE_SIZE + 1 + by) });
    onTurn?.();
  };
  return html`<footer>
    <span class="grow muted"
      >${count(offset + 1)}–${count(Math.min(total, offset + PAGE_SIZE))} of ${count(total)}</span
    >
    <button ?disabled=${offset === 0} @click=${turn(-1)}>Previous</button>
    <button ?disabled=${offset + PAGE_SIZE >= total} @click=${turn(1)}>Next</button>
  </footer>`;
}

/** A grid of rows that are all at hand, a part at a time. */
export function pagedGrid(page, columns, rows, options = {}) {
  const offset = offsetOf(page, rows.length, options.parameter);
  return html`${grid(columns, rows.slice(offset, offset + PAGE_SIZE), options)}${pager(page, rows.length, options)}`;
}

export const isNumeric = (column) => NUMERIC.test(column.type);

function value(it) {
  if (it === null) return html`<span class="null">NULL</span>`;
  const text = String(it);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** The grid's columns for those of a result. */
export const resultColumns = (columns, valuesOf = (row) => row) =>
  columns.map((column, at) => [column.name, (row) => value(valuesOf(row)[at]), isNumeric(column) ? "number" : "value"]);
