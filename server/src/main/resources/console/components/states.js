import { capitalized } from "../lib/format.js";
import { html } from "../lib/html.js";
import { icon } from "./icon.js";

export const loading = (what = null) =>
  html`<div class="loading" role="status" aria-label="Loading">
    ${what ? html`<p class="muted">${what}</p>` : null}<i></i><i></i><i></i>
  </div>`;

export const empty = (title, explanation, picture = "tray") =>
  html`<div class="empty">
    ${icon(picture)}
    <h3>${title}</h3>
    <p>${explanation}</p>
  </div>`;

/** An error with all that the server said of it, or nothing for no error. */
export const errorNote = (error, action = null) =>
  error
    ? html`<div class="note bad" role="alert">
        ${icon("alert")}
        <div class="grow">
          <strong>${capitalized(error.message)}</strong>
          ${[error.detail, error.hint].filter(Boolean).map((it) => html`<p>${it}</p>`)}
          ${error.sqlstate ? html`<p class="small muted">SQLSTATE ${error.sqlstate}</p>` : null}
        </div>
        ${action}
      </div>`
    : null;

/** Draws a resource's value, or else its error, or else that it is loading. */
export function loaded(resource, draw, whileLoading) {
  if (resource.value !== undefined) return draw(resource.value);
  return (
    errorNote(resource.error, html`<button @click=${() => resource.reload()}>Try again</button>`) ??
    loading(whileLoading)
  );
}
