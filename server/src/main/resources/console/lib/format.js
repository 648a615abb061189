const UNKNOWN = "–";
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const known = (format) => (value) => (value === null || value === undefined ? UNKNOWN : format(value));

/** Each unit comes with how many of it make the next. */
function scaled(value, units) {
  let rest = Number(value);
  for (const [unit, size = Infinity] of units) {
    if (Math.abs(rest) < size) return `${(Math.abs(rest) < 100 ? tenths : whole).format(rest)} ${unit}`;
    rest /= size;
  }
  return UNKNOWN;
}

export const count = known((value) => whole.format(value));

export const rate = known((value) => `${(value < 100 ? tenths : whole).format(value)}/s`);

export const percent = known((fraction) => `${whole.format(fraction * 100)}%`);

export const bytes = known((value) => scaled(value, [["B", 1024], ["kB", 1024], ["MB", 1024], ["GB", 1024], ["TB"]]));

export const duration = known((millis) => scaled(millis, [["ms", 1000], ["s", 60], ["min", 60], ["h", 24], ["d"]]));

/** Reads ISO 8601, and PostgreSQL's text for a timestamptz. */
export const instant = (text) => new Date(text.replace(" ", "T").replace(/([+-]\d\d)$/, "$1:00"));

export const time = known((value) => moment.format(typeof value === "string" ? instant(value) : value));

export const plural = (number, noun) => `${count(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
