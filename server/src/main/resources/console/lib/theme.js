import { redraw } from "./redraw.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => root.dataset.theme === "dark";

/** A colour of base.css, for what is drawn on a canvas. */
export const color = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);

export const fontFamily = () => getComputedStyle(document.body).fontFamily;

function apply() {
  root.dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
}

function change() {
  apply();
  dispatchEvent(new Event("themechange"));
  redraw();
}

export function toggleTheme() {
  localStorage.setItem("theme", isDark() ? "light" : "dark");
  change();
}

system.addEventListener("change", change);
apply();
