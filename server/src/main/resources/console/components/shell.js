import { count } from "../lib/format.js";
import { html, keyed, nothing } from "../lib/html.js";
import { address } from "../lib/page.js";
import { session } from "../lib/session.js";
import { status } from "../lib/status.js";
import { isDark, toggleTheme } from "../lib/theme.js";
import { icon, iconButton } from "./icon.js";
import { toastFailure } from "./toasts.js";

const MENU = {
  Warehouse: [
    ["", "Overview"],
    ["views", "Views"],
    ["tables", "Tables"],
    ["vaults", "Vaults"],
    ["startables", "Startables"],
  ],
  Explore: [
    ["lineage", "Lineage"],
    ["search", "Search"],
    ["areas", "Subject areas"],
  ],
  Operate: [
    ["changes", "Schema changes"],
    ["rejected", "Rejected rows"],
    ["storage", "Storage"],
    ["advice", "Advice"],
  ],
};

function entry([path, label], section) {
  const waiting = { changes: status.value?.changes.length, rejected: status.value?.rejected_rows }[path];
  return html`<a href=${address(path)} aria-current=${path === section ? "page" : nothing}>
    ${icon(path || "overview")}${label}${waiting ? html`<span class="badge warn">${count(waiting)}</span>` : null}
  </a>`;
}

const outage = () =>
  html`<div class="outage" role="alert">
    ${icon("alert")}<span><strong>${status.error.message}</strong> What you see may be out of date. Trying again…</span>
  </div>`;

/** The menu, and the current page beside it. */
export function shell(current) {
  return html`<div class="shell" ?hidden=${session.expired}>
    <button class="skip" @click=${() => document.querySelector("main").focus()}>Skip to content</button>
    <aside>
      <a class="brand" href="#/"><img src="logo.svg" alt="" />Serai</a>
      <nav aria-label="Pages">
        ${Object.entries(MENU).map(
          ([group, entries]) =>
            html`<span class="group">${group}</span>${entries.map((it) => entry(it, current?.section))}`,
        )}
      </nav>
      <div class="account">
        <span class="grow">${session.user}</span>
        ${iconButton("theme", isDark() ? "Use the light theme" : "Use the dark theme", toggleTheme)}
        ${iconButton("leave", "Log out", () => session.logOut().catch(toastFailure))}
      </div>
    </aside>
    <main tabindex="-1">${status.error && status.value ? outage() : null}${keyed(current, current?.draw())}</main>
  </div>`;
}
