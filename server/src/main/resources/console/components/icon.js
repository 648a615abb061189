import { html } from "../lib/html.js";

const PATHS = {
  overview: "M2 10h4l2.5-6 3 12 2.5-6h4",
  views: "M10 3l8 4-8 4-8-4zM2 10.5l8 4 8-4M2 14l8 4 8-4",
  tables: "M3 4h14v12H3zM3 8h14M8 8v8",
  vaults: "M2 3h6v4H2zM12 13h6v4h-6zM10 7.5l2.5 2.5-2.5 2.5L7.5 10zM5 7v3h2.5M12.5 10H15v3",
  startables: "M10 2.5l2.3 5 5.2.6-3.9 3.7 1.1 5.2-4.7-2.7L5.3 17l1.1-5.2-3.9-3.7 5.2-.6z",
  lineage: "M2 8h4v4H2zM14 3h4v4h-4zM14 13h4v4h-4zM6 10h4M14 5h-4v10h4",
  search: "M9 3a6 6 0 100 12A6 6 0 009 3zM13.5 13.5L17 17",
  areas: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  changes: "M3 7h13l-3-3M17 13H4l3 3",
  rejected: "M10 3a7 7 0 100 14 7 7 0 000-14zM5 5l10 10",
  storage: "M4 5c0-3 12-3 12 0S4 8 4 5v10c0 3 12 3 12 0V5M4 10c0 3 12 3 12 0",
  advice: "M7.5 14c0-2-2.5-3-2.5-6.5a5 5 0 0110 0c0 3.5-2.5 4.5-2.5 6.5zM8 17h4",
  alert: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
  check: "M4 10.5l4 4 8-9",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  close: "M5 5l10 10M15 5L5 15",
  theme: "M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z",
  leave: "M8 3H4v14h4M8 10h9l-3-3M17 10l-3 3",
  tray: "M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4",
};

export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/** A button that shows only an icon. */
export const iconButton = (name, label, onClick) =>
  html`<button type="button" class="quiet square" title=${label} aria-label=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;
