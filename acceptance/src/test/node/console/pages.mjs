import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { openBrowser, origin, password, sql } from "./browser.mjs";

// The cases run in order, on one warehouse. Every name and value that can hold markup and quotes does.
const MARKUP = `<img src=x>"';`;
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
const literal = (text) => `'${text.replaceAll("'", "''")}'`;
const [TABLE, COLUMN, VIEW] = ["t.", "c", "v"].map((prefix) => prefix + MARKUP);
const [table, column, view] = [TABLE, COLUMN, VIEW].map(quoted);

const { browser, page, faults } = await openBrowser();
/** Chromium logs each request that fails, so a case says which failures it provokes. */
let provoked = null;

const open = (path, parameters = {}) => page.goto(`${origin}/#/${path}?${new URLSearchParams(parameters)}`);
const see = (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor();
const seePainted = (text) => page.waitForFunction((it) => [...window.painted].some((line) => line.includes(it)), text);
const forgetPainted = () => page.evaluate(() => window.painted.clear());
const press = (name, within = page) => within.getByRole("button", { name, exact: true }).first().click();
const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
const card = (name) => page.getByRole("region", { name, exact: true });
const row = (text, within = page) => within.getByRole("row").filter({ hasText: text });

async function logIn(secret) {
  await page.getByLabel("Password").fill(secret);
  await page.keyboard.press("Enter");
}

async function write(query) {
  await page.locator("serai-editor").click();
  // Ace takes the focus again in a timer after a click, and a busy browser runs keys before timers.
  await page.evaluate(() => new Promise((done) => setTimeout(done)));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(query);
}

afterEach(() => {
  const unexpected = faults.splice(0).filter((it) => !provoked?.test(it));
  provoked = null;
  assert.deepEqual(unexpected, []);
});
after(() => browser.close());

test("logging in needs the password, and leads to the page that was asked for", async () => {
  provoked = /status of 401.*\/api\/login/;
  await open("views");
  await logIn("wrong");
  await see("The user or the password is wrong.");
  await logIn(password);
  await see("Register your first view");
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  assert.deepEqual(
    files.filter((it) => /webjars\/(?!lit-html)/.test(it)),
    [],
  );
});

test("an empty warehouse says what each page is for", async () => {
  const texts = {
    Overview: "Get started",
    Tables: "Nothing is here yet",
    Vaults: "No vaults yet",
    Startables: "No Startables yet",
    Lineage: "No lineage yet",
    "Subject areas": "No subject areas",
    "Schema changes": "No changes yet",
    "Rejected rows": "No rows are waiting",
    Advice: "Everything is in use",
  };
  for (const [name, text] of Object.entries(texts)) {
    await follow(name);
    await see(text);
    assert.equal(await card("Members").count(), 0);
  }
  await open("nowhere");
  await see("There is no such page");
});

test("tables are filtered and paged, and show their columns, comments and rows", async () => {
  await sql(`
    CREATE TABLE ${table} (id integer PRIMARY KEY, ${column} text, amount integer);
    INSERT INTO ${table} VALUES (1, ${literal(`mortgage ${MARKUP}`)}, 10), (2, 'lease', 5);
    COMMENT ON COLUMN ${table}.amount IS ${literal(`Euros ${MARKUP}`)};
    ${Array.from({ length: 30 }, (_, at) => `CREATE TABLE spare_${at} (n integer)`).join(";")}`);
  await open("tables");
  await press("Next");
  await see("26–31 of 31");
  await page.getByRole("searchbox").fill("<IMG");
  await see("1 result");
  await follow(`public.${TABLE}`);
  await see(`Euros ${MARKUP}`, row("amount"));
  await press("Rows");
  await see(`mortgage ${MARKUP}`);
});

test("the editor marks an error in place, and runs nothing while it checks", async () => {
  provoked = /status of 400.*\/api\/sql/;
  await open("views/new");
  await page.getByLabel("Name").fill(`😀${VIEW}`);
  await write(`SELECT id,\n  amont FROM ${table}`);
  await press("Explain");
  await see('Column "amont" does not exist');
  const mark = await page.locator("serai-editor .fault").boundingBox();
  const word = await page.locator(".ace_line").getByText("amont").boundingBox();
  for (const side of ["x", "width"]) assert.ok(Math.abs(mark[side] - word[side]) < 3, side);
  assert.ok(Math.abs(mark.y - word.y) < word.height / 2);

  await write("SELECT 1 FROM public.spare_2");
  await page.keyboard.press("Control+Space");
  await see("spare_21", page.locator(".ace_autocomplete"));
  await page.keyboard.press("Escape");

  await write("SELECT 1 AS one; DROP TABLE spare_0");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.ok(await page.evaluate(() => !document.activeElement.matches(".ace_text-input")), "Esc frees the Tab key");
  await press("Explain");
  await see("Only one statement is allowed here");
  assert.deepEqual(await sql("SELECT count(*) FROM spare_0"), [["0"]]);
});

test("a view's plan and cost come before it exists, and its rows follow changes", async () => {
  provoked = /status of 400.*\/api\/sql/;
  await write(`SELECT ${column}, sum(amount) AS total FROM ${table} GROUP BY 1;`);
  await page.getByLabel("Name").fill(VIEW);
  await see(/^cost \d/, card("Plan and cost"));
  assert.deepEqual(await sql("SHOW VIEWS"), []);
  await press("Create view");
  await see("10", row(`mortgage ${MARKUP}`));
  await sql(`UPDATE ${table} SET amount = 77 WHERE id = 1; DELETE FROM ${table} WHERE id = 2`);
  await see("77", row(`mortgage ${MARKUP}`));
  assert.equal(await card("Rows").locator("tbody tr").count(), 1);
  await press("Plan");
  await see("Update the view");
});

test("of a large view only the changes are followed", async () => {
  await sql(
    "INSERT INTO spare_1 SELECT generate_series(1, 45000); CREATE MATERIALIZED VIEW large AS SELECT n FROM spare_1",
  );
  await open("view", { name: "public.large" });
  await see("No changes yet");
  await sql("DELETE FROM spare_1 WHERE n = 4242");
  await see("−1", row("4242", card("Latest changes")));
  await press("Drop");
  await press("Drop view");
  await see("1 view");
});

test("lineage follows one column through a view on a view", async () => {
  await sql(`CREATE VIEW doubled AS SELECT total * 2 AS twice FROM ${view}`);
  await open("lineage", { table: `public.${TABLE}` });
  await seePainted(COLUMN);
  await page.getByLabel("Filters, joins and groups").uncheck();
  await page.getByLabel("Column", { exact: true }).selectOption("amount");
  await row(COLUMN, card("Links")).first().waitFor({ state: "detached" });
  await see("public.doubled.twice");
  const links = await card("Links").getByRole("link").allInnerTexts();
  assert.deepEqual(links, [
    `public.${TABLE}.amount`,
    `public.${VIEW}.total`,
    `public.${VIEW}.total`,
    "public.doubled.twice",
  ]);
  await seePainted("twice");
  await sql("DROP VIEW doubled");
});

test("search counts hits in a table and a bar chart", async () => {
  await forgetPainted();
  await open("search");
  await page.getByRole("searchbox").fill(`mortgage ${MARKUP}`);
  await page.keyboard.press("Enter");
  await see("data", row(`public.${TABLE}`));
  await seePainted(COLUMN);
});

test("storage has a pie whose tooltips are text", async () => {
  await forgetPainted();
  await open("storage");
  await press("By kind");
  await page.getByRole("img", { name: "Share of the total size" }).hover({ position: { x: 130, y: 90 } });
  await seePainted(await card("Share").locator("li .grow").first().innerText());
  await page.getByRole("searchbox").fill(VIEW);
  await see("small", row(`public.${VIEW}`, card("Objects")));
});

test("a subject area is made and given a table", async () => {
  await open("areas");
  await page.getByLabel("Name").fill(MARKUP);
  await page.getByLabel("Description").fill(`About ${MARKUP}\\`);
  await press("Create area");
  await page.getByLabel("Table to add").fill(`public.${TABLE}`);
  await press("Add");
  await card(MARKUP).getByRole("link").waitFor();
  assert.deepEqual(await sql("SHOW SUBJECT AREAS"), [[MARKUP, `About ${MARKUP}\\`, `public.${TABLE}`]]);
});

test("advice is followed in a click, and a drop asks first", async () => {
  await sql("CREATE TABLE visit AS SELECT n, n % 5 AS kind FROM spare_1");
  for (let n = 1; n <= 5; n++)
    await sql(`SELECT * FROM visit WHERE n = ${n}; SELECT kind, count(*) FROM visit GROUP BY 1`);
  await sql("SYNC");
  await open("advice");
  await press("Create index", card("Indexes").getByRole("listitem").filter({ hasText: "visit" }));
  await see("Created the index");
  await press("Create view", card("Aggregates").getByRole("listitem").filter({ hasText: "visit" }));
  await see("Created the view");
  const made = `SELECT (SELECT count(*) FROM pg_indexes WHERE tablename = 'visit'),
    (SELECT count(*) FROM pg_matviews WHERE definition LIKE '%visit%'),
    (SELECT count(*) FROM pg_tables WHERE schemaname = 'public' AND tablename = 'spare_29')`;
  await page.getByRole("searchbox").fill("spare_29");
  await press("Drop");
  await press("Cancel");
  assert.deepEqual(await sql(made), [["1", "1", "1"]]);
  await press("Drop");
  await press("Drop table");
  await see("Nothing matches");
  assert.deepEqual(await sql(made), [["1", "1", "0"]]);
});

const drop = (name, text) => writeFileSync(join(process.env.SERAI_DROP_FOLDER, name), text);

test("the overview leads to a rejected row, which is corrected and retried", async () => {
  drop("a.csv", `day,cost\n2026-01-05,4\n<img src=x>,6\n`);
  await sql(
    `CREATE SOURCE ${quoted(MARKUP)} TYPE files WITH (path = ${literal(process.env.SERAI_DROP_FOLDER)}, stable_for = '10 ms', poll_interval = '20 ms')`,
  );
  await sql(`CREATE TABLE ${quoted(MARKUP)}.daily (day date, cost integer) WITH (pattern = '*.csv')`);
  await sql("SYNC");
  await open("");
  await follow("Review");
  await see('"<img src=x>"');
  await page.getByRole("textbox").fill("2026-01-06,6");
  await press("Save and retry");
  await see("1 row loaded, 0 still rejected");
  await see("No rows are waiting");
  assert.deepEqual(await sql(`SELECT sum(cost) FROM ${quoted(MARKUP)}.daily`), [["10"]]);
});

test("a question is answered in one click, and a wrong answer is shown as refused", async () => {
  provoked = /status of 400.*\/api\/sql/;
  await sql(`CREATE MATERIALIZED VIEW spent AS SELECT sum(cost) FROM ${quoted(MARKUP)}.daily`);
  drop("b.csv", "day,price\n2026-01-07,5\n");
  await sql("SYNC");
  await open("");
  await follow("Answer");
  await page.getByLabel("Formula").fill("nothing + 1");
  await press("Derive it");
  await see('"nothing" does not exist', page.getByRole("alert"));
  await press("Rename to price");
  await see("Resolved change", card("History"));
  await card("Open questions").waitFor({ state: "detached" });
  assert.deepEqual(await sql("SELECT * FROM spent"), [["15"]]);
});

test("the overview resumes a paused source", async () => {
  await sql(`ALTER SOURCE ${quoted(MARKUP)} PAUSE`);
  await open("");
  await see(`Source ${MARKUP} is paused`);
  await press("Resume");
  await see("Nothing needs your attention.");
});

test("the dark theme lasts, and a narrow window does not scroll sideways", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press("Use the dark theme");
  await page.setViewportSize({ width: 380, height: 700 });
  await page.reload();
  await see("Busiest views");
  assert.notEqual(await background(), light);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
});

test("a vault is drawn, shows the table that is clicked, and can be downloaded", async () => {
  await page.setViewportSize({ width: 1280, height: 900 });
  await sql(`
    CREATE SCHEMA bank;
    CREATE TABLE bank.branch (id integer PRIMARY KEY, ${column} text);
    CREATE TABLE bank.${table} (id integer PRIMARY KEY, branch integer REFERENCES bank.branch);
    INSERT INTO bank.branch VALUES (1, 'Leeds'), (2, 'York')`);
  await sql(`CREATE VAULT ${view} FROM bank`);
  await follow("Vaults");
  for (const name of ["hub_branch", "sat_branch", "tsat_branch", "link_t.<img"]) await seePainted(name);
  await see("hash_key(branch.id)", card("hub_branch"));

  const canvas = page.locator("serai-vault .canvas");
  const position = await canvas.evaluate((it) => it._cyreg.cy.$("[label = 'sat_branch']").renderedPosition());
  await canvas.click({ position });
  await see("2 rows", card("sat_branch"));
  await see(COLUMN, card("sat_branch"));

  const starts = {
    "Mapping sheet": "PK\x03\x04",
    "Oracle DDL": "-- A Data Vault for Oracle",
    "Camel routes": "# Loads",
  };
  for (const [label, start] of Object.entries(starts)) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(label)]);
    assert.ok(readFileSync(await file.path(), "latin1").startsWith(start), label);
  }
});

test("of a large vault, the neighbours of one table are drawn", async () => {
  const chain = (_, at) => `CREATE TABLE chain.t${at + 1} (id integer PRIMARY KEY, up integer REFERENCES chain.t${at})`;
  await sql(
    `CREATE SCHEMA chain; CREATE TABLE chain.t0 (id integer PRIMARY KEY); ${Array.from({ length: 20 }, chain).join(";")}`,
  );
  await sql("CREATE VAULT long FROM chain");
  await open("vaults", { name: "long", table: "long.hub_t0" });
  await see("The nearest 29 of 41 hubs and links");
  await forgetPainted();
  await page.getByRole("searchbox").fill("hub_t20");
  await follow("hub_t20");
  await seePainted("hub_t20");
  await see("0 rows", card("hub_t20"));
});

test("a Startable is listed with its layout, and has a view's page and lineage", async () => {
  await sql(`CREATE STARTABLE wide FROM bank.${table} WITH (partition = 'branch', buckets = 'id')`);
  await follow("Startables");
  await see(`bank.${TABLE}`, row("public.wide"));
  await see("branch", row("public.wide"));
  await row("public.wide").getByRole("link", { name: "Lineage" }).click();
  await see("startable", row(`bank.branch.${COLUMN}`));
  await open("view", { name: "public.wide", tab: "definition" });
  await see("CREATE STARTABLE");
});

test("a session that has ended asks for the password, and loses nothing typed", async () => {
  provoked = /status of 401/;
  await open("areas");
  await page.getByLabel("Name").fill("Half a thought");
  await page.request.post(`${origin}/api/logout`);
  await page.keyboard.press("Enter");
  await see("Your session has ended.");
  await logIn(password);
  await see("Create area");
  assert.equal(await page.getByLabel("Name").inputValue(), "Half a thought");
});

test("logging out ends the session, and leaves nothing on the page", async () => {
  provoked = /status of 401/;
  await press("Log out");
  await see("Log in to Serai");
  assert.equal(await page.locator("main").count(), 0);
  assert.equal((await page.request.get(`${origin}/api/status`)).status(), 401);
  await logIn(password);
  await see("Create area");
});

test("a server that is gone is reported, on the page and above it", async () => {
  provoked = /net::ERR_|status of 401/;
  await follow("Tables");
  await see("results");
  process.kill(Number(process.env.SERAI_PID), "SIGKILL");
  await follow("Subject areas");
  await see("What you see may be out of date.");
  await page.getByRole("button", { name: "Try again" }).waitFor();
});
