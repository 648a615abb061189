import { html } from "../lib/html.js";
import { refreshStatus } from "../lib/status.js";
import { toast, toastFailure } from "./toasts.js";

/** Does some work once, with its button shown as busy, and reports its error or the text that it returns. */
export async function perform(button, work) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    const outcome = await work();
    if (outcome) toast(outcome);
  } catch (error) {
    // The login form says that the session has ended.
    if (error.status !== 401) toastFailure(error);
  }
  await refreshStatus();
  button.ariaBusy = "false";
}

export const action = (label, work, look = "") =>
  html`<button type="button" class=${look} @click=${(event) => perform(event.currentTarget, work)}>${label}</button>`;

/** A submit handler that performs some work with the form's fields, and the form. */
export const formAction = (work) => (event) => {
  event.preventDefault();
  const form = event.target;
  perform(event.submitter, () => work(Object.fromEntries(new FormData(form)), form));
};
