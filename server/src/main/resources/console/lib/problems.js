import { capitalized, plural } from "./format.js";
import { address } from "./page.js";
import { identifier } from "./sql.js";
import { viewName } from "./status.js";

const REMEDIES = {
  source: {
    failed: "Remove the cause, then resume it.",
    reconnecting: "Serai keeps trying. Until then, its views answer from what has arrived.",
    paused: "Its views get no changes until you resume it.",
  },
  sink: {
    failed: "Remove the cause at the target. Serai tries again every minute.",
    reconnecting: "Serai keeps trying, and catches up in one delivery.",
    held: "Repair its view. The target keeps its last rows.",
    paused: "Its target gets no changes until you resume it.",
  },
  view: {
    suspended: "Answer the question about the schema change, or replace the view.",
    error: "Correct or delete the row that raises the error. The view then recovers by itself.",
    failed: "Remove the cause, then resume it through JMX or restart Serai.",
    paused: "Resume it through JMX.",
  },
  route: {
    failed: "Correct the file. Serai tries it again every 30 seconds.",
    outdated: "Correct the file. Its last good version runs until Serai stops.",
  },
  timeline: {
    stopped: "Remove the cause, then restart Serai.",
    paused: "Nothing is committed until you resume it through JMX.",
  },
};

const PHRASES = { error: "has an error", running: "has an error", failed: "has failed", stopped: "has stopped" };

function troubled(kind, items, nameOf, actionsOf = () => ({})) {
  return items
    .filter((it) => it.state in REMEDIES[kind] || it.error)
    .map((it) => ({
      tone: ["paused", "reconnecting", "waiting"].includes(it.state) ? "warn" : "bad",
      title: `${nameOf(it)} ${PHRASES[it.state] ?? `is ${it.state}`}`,
      cause: it.error && capitalized(it.error.replace(/^materialized view ".*?" is suspended: /, "")),
      remedy: it.hint ?? REMEDIES[kind][it.state],
      ...actionsOf(it),
    }));
}

const resumable = (keyword) => (it) =>
  ["paused", "failed"].includes(it.state) ? { resume: `ALTER ${keyword} ${identifier(it.name)} RESUME` } : {};

/** What needs a person, the worst first: a title, a cause, a remedy, and a link or a statement that resumes it. */
export function problems({ timeline, sources, views, sinks, routes, changes, notices, rejected_rows: rejected }) {
  return [
    ...troubled("timeline", [timeline], () => "The timeline"),
    ...troubled("source", sources, (it) => `Source ${it.name}`, resumable("SOURCE")),
    ...troubled(
      "view",
      views,
      (it) => `View ${viewName(it)}`,
      (it) => ({
        link: ["Open view", address("view", { name: viewName(it) })],
      }),
    ),
    ...troubled("sink", sinks, (it) => `Sink ${it.name}`, resumable("SINK")),
    ...troubled("route", routes, (it) => `Route file ${it.file}`),
    ...notices.map((it) => ({ tone: "warn", title: capitalized(it) })),
    ...changes.map((it) => ({
      tone: "warn",
      title: `A change to ${it.table_name} needs an answer`,
      cause: it.question,
      link: ["Answer", address("changes")],
    })),
    rejected > 0 && {
      tone: "warn",
      title: `${plural(rejected, "row")} could not be loaded`,
      remedy: "Correct the rows or the rule, then retry them.",
      link: ["Review", address("rejected")],
    },
  ]
    .filter(Boolean)
    .sort((a, b) => (b.tone === "bad") - (a.tone === "bad"));
}
