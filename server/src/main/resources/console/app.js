import { confirmation } from "./components/confirm.js";
import { login } from "./components/login.js";
import { shell } from "./components/shell.js";
import { loading } from "./components/states.js";
import { toasts } from "./components/toasts.js";
import { html, render } from "./lib/html.js";
import { onRedraw } from "./lib/redraw.js";
import { currentPage, followAddress } from "./lib/router.js";
import { session } from "./lib/session.js";
import { watchStatus } from "./lib/status.js";

function screen() {
  if (session.user === undefined) return loading();
  // An expired session only hides the page, so that what was typed there is not lost.
  return html`${session.user === null || session.expired ? login() : null}
  ${session.user === null ? null : shell(currentPage())} ${confirmation()} ${toasts()}`;
}

onRedraw(() => render(screen(), document.body));
await session.restore();
followAddress();
watchStatus();
