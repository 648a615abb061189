import { empty, loaded } from "../components/states.js";
import { html } from "./html.js";
import { Page } from "./page.js";
import { redraw } from "./redraw.js";
import { session } from "./session.js";
import { refreshStatus, status, whenChanged } from "./status.js";

/** By path: the file in pages/, the title, and the path of the menu's entry if that is another. */
const ROUTES = new Map([
  ["", ["overview", "Overview"]],
  ["views", ["views", "Views"]],
  ["views/new", ["new-view", "New view", "views"]],
  ["view", ["view", "View", "views"]],
  ["tables", ["tables", "Tables"]],
  ["table", ["table", "Table", "tables"]],
  ["vaults", ["vaults", "Vaults"]],
  ["startables", ["startables", "Startables"]],
  ["lineage", ["lineage", "Lineage"]],
  ["search", ["search", "Search"]],
  ["areas", ["areas", "Subject areas"]],
  ["changes", ["changes", "Schema changes"]],
  ["rejected", ["rejected", "Rejected rows"]],
  ["storage", ["storage", "Storage"]],
  ["advice", ["advice", "Advice"]],
]);

let current = null;

/** The visit, the menu's entry, and a function that draws the page. */
export const currentPage = () => current;

const notFound = () => empty("There is no such page", html`Go to the <a href="#/">overview</a>.`);

function unavailable(cause) {
  throw Object.assign(new Error("This page could not be loaded."), { detail: cause.message });
}

function visit() {
  current?.page.close();
  current = null;
  if (!session.user) return;
  const page = new Page(location.hash);
  const [file, title = "Not found", section = page.path] = ROUTES.get(page.path) ?? [];
  // A page's module exports a function of the visit, which returns the function that draws it.
  const drawing = page.load(async () =>
    file ? (await import(`../pages/${file}.js`).catch(unavailable)).default(page) : notFound,
  );
  // A browser remembers an import that failed, until the document is loaded again.
  drawing.reload = () => refreshStatus().then(() => status.error || location.reload());
  current = { page, section, draw: () => loaded(drawing, (draw) => draw()) };
  whenChanged(
    ({ error }) => error === null,
    () => status.error || page.reloadFailed(),
    page.signal,
  );
  document.title = `${page.parameters.name ?? title} · Serai`;
  redraw();
}

export function followAddress() {
  addEventListener("hashchange", () => {
    visit();
    refreshStatus();
    scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  });
  session.addEventListener("login", () => (current ? current.page.reloadFailed() : visit()));
  session.addEventListener("logout", visit);
  visit();
}
