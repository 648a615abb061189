import { html } from "../lib/html.js";
import { redraw } from "../lib/redraw.js";
import { icon, iconButton } from "./icon.js";
import { errorNote } from "./states.js";

const SHOWN_MS = 5000;

let latest = null;

function show(next) {
  latest = next;
  redraw();
}

export function toast(text) {
  const message = { text };
  show(message);
  setTimeout(() => latest === message && show(null), SHOWN_MS);
}

/** Stays until it is dismissed, or another comes. */
export const toastFailure = (error) => show({ error });

export const toasts = () =>
  html`<div class="toasts" aria-live="polite">
    ${latest?.text ? html`<div class="note good">${icon("check")}<span>${latest.text}</span></div>` : null}
    ${errorNote(
      latest?.error,
      iconButton("close", "Dismiss", () => show(null)),
    )}
  </div>`;
