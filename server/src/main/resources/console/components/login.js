import { html, ref, submitted } from "../lib/html.js";
import { redraw } from "../lib/redraw.js";
import { session } from "../lib/session.js";
import { errorNote } from "./states.js";

let isBusy = false;
let refusal = null;

async function logIn({ user, password }) {
  isBusy = true;
  refusal = null;
  redraw();
  await session.logIn(user, password).catch((error) => {
    refusal = error.status === 401 ? { message: "The user or the password is wrong." } : error;
  });
  isBusy = false;
  redraw();
}

const focus = (input) => queueMicrotask(() => input?.focus());

export const login = () =>
  html`<div class="login">
    <form class="card" @submit=${submitted(logIn)}>
      <img src="logo.svg" alt="" />
      <h1>Log in to Serai</h1>
      ${session.expired ? html`<p class="note warn" role="status">Your session has ended. Log in to go on.</p>` : null}
      <label>User <input name="user" value="admin" autocomplete="username" required /></label>
      <label
        >Password <input name="password" type="password" autocomplete="current-password" required ${ref(focus)}
      /></label>
      ${errorNote(refusal)}
      <button class="primary" aria-busy=${isBusy}>Log in</button>
      <p class="muted small">
        Unless you set one, the password is in the file <code>admin-password</code> in the data folder.
      </p>
    </form>
  </div>`;
