import { html, ref } from "../lib/html.js";
import { redraw } from "../lib/redraw.js";

let pending = null;

/** Asks before something is lost, and resolves to whether to go on. */
export function confirmed(question, explanation, verb) {
  return new Promise((resolve) => {
    pending = { question, explanation, verb, resolve };
    redraw();
  });
}

function close(event) {
  pending.resolve(event.target.returnValue === "yes");
  pending = null;
  redraw();
}

const open = (dialog) => queueMicrotask(() => dialog?.showModal());

export const confirmation = () =>
  pending &&
  html`<dialog class="card" aria-labelledby="confirmation" @close=${close} ${ref(open)}>
    <form method="dialog" class="body stack">
      <h2 id="confirmation">${pending.question}</h2>
      <div>${pending.explanation}</div>
      <div class="row end"><button>Cancel</button><button class="danger" value="yes">${pending.verb}</button></div>
    </form>
  </dialog>`;
