/** An error answer of the API. Its status is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(status, fields) {
    super(fields.message);
    Object.assign(this, fields, { status });
  }
}

/** Sends "unauthorized" when a request finds no session. */
export const answers = new EventTarget();

const unreachable = () =>
  new ApiError(0, { message: "The server does not answer.", hint: "Check that Serai is running." });

async function send(path, body, signal) {
  const headers = { "X-Requested-With": "console", "Content-Type": "application/json" };
  const method = body ? "POST" : "GET";
  const response = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body) }).catch(() => {
    throw unreachable();
  });
  if (response.ok) return response;
  if (response.status === 401 && path !== "login") answers.dispatchEvent(new Event("unauthorized"));
  const answer = await response.json().catch(() => null);
  throw answer?.error ? new ApiError(response.status, answer.error) : unreachable();
}

/** A GET, or with a body a POST. */
export async function request(path, body, signal) {
  const text = await (await send(path, body, signal)).text();
  return text ? JSON.parse(text) : null;
}

/** Runs one statement, and gives the API's answer. A text that holds several is refused. */
export const run = (sql, parameters = [], signal) =>
  request("sql", { sql, parameters, single: true, max_rows: 100_000, timeout_ms: 600_000 }, signal);

export const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])));

/** The rows of a query, each as an object. */
export const query = async (sql, parameters, signal) => records(await run(sql, parameters, signal));

/** Yields a subscription's events as [name, data]. Unlike an EventSource, it can say why it was refused. */
export async function* subscribe(view, snapshot, signal) {
  const response = await send(`subscribe?${new URLSearchParams({ view, snapshot })}`, undefined, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) throw unreachable();
    const events = (unfinished + value).split("\n\n");
    unfinished = events.pop();
    for (const event of events) {
      const field = (name) =>
        event
          .split("\n")
          .find((line) => line.startsWith(`${name}: `))
          .slice(name.length + 2);
      const data = JSON.parse(field("data"));
      if (field("event") === "failure") throw new ApiError(400, data.error ?? data);
      yield [field("event"), data];
    }
  }
}
