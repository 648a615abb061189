// Templates put every value into a text node or an attribute, so markup in a value stays text.
export { html, nothing, render } from "../webjars/lit-html/lit-html.js";
export { keyed } from "../webjars/lit-html/directives/keyed.js";
export { ref } from "../webjars/lit-html/directives/ref.js";
export { repeat } from "../webjars/lit-html/directives/repeat.js";

/** A submit handler that is given the form's fields by name, and the form. */
export const submitted = (handler) => (event) => {
  event.preventDefault();
  handler(Object.fromEntries(new FormData(event.target)), event.target);
};
