import { loadLibrary } from "../lib/library.js";

await Promise.all([loadLibrary("ace-builds/css/ace.css"), loadLibrary("ace-builds/src-min-noconflict/ace.js")]);
const { ace } = window;
ace.config.set("useStrictCSP", true);
await Promise.all(
  ["mode-pgsql", "ext-language_tools"].map((it) => loadLibrary(`ace-builds/src-min-noconflict/${it}.js`)),
);

/**
 * A SQL editor. It begins with its property `text`, and completes its `names`, each a {value, meta}.
 * It sends "edit" with each new text, and "run" for Ctrl+Enter.
 */
class EditorElement extends HTMLElement {
  #editor;
  #fault = null;
  #marker;

  connectedCallback() {
    this.replaceChildren(document.createElement("div"));
    this.#editor = ace.edit(this.firstChild, {
      value: this.text,
      mode: "ace/mode/pgsql",
      theme: { cssClass: "ace-serai" },
      placeholder: this.getAttribute("placeholder"),
      textInputAriaLabel: "Query",
      enableKeyboardAccessibility: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false,
      enableBasicAutocompletion: [
        { getCompletions: (editor, session, at, prefix, offer) => offer(null, this.#completions(session, at, prefix)) },
      ],
      useWorker: false,
      minLines: 14,
      maxLines: 32,
      tabSize: 2,
      wrap: true,
    });
    // These would load more of Ace, with inline styles. Ctrl+F is then the browser's.
    this.#editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "find", "replace", "gotoline"]);
    this.#editor.commands.addCommand({
      name: "run",
      bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" },
      exec: () => this.#send("run"),
    });
    this.#editor.on("change", () => this.#send("edit"));
  }

  disconnectedCallback() {
    this.#editor.destroy();
  }

  /** Marks the word at {offset, message}, where the offset counts code points from 0. Null clears the mark. */
  set fault(fault) {
    if (fault === this.#fault || !this.#editor) return;
    this.#fault = fault;
    const { session } = this.#editor;
    session.removeMarker(this.#marker);
    session.clearAnnotations();
    if (!fault) return;
    const text = session.getValue();
    const from = Math.min([...text].slice(0, fault.offset).join("").length, Math.max(0, text.trimEnd().length - 1));
    const length = /^(?:"[^"]*"|[\p{L}\p{N}_.])+/u.exec(text.slice(from))?.[0].length ?? 1;
    const [start, end] = [from, from + length].map((index) => session.doc.indexToPosition(index));
    this.#marker = session.addMarker(ace.Range.fromPoints(start, end), "fault", "text");
    session.setAnnotations([{ ...start, type: "error", text: fault.message }]);
  }

  /** After "shop." only the rest of a table's name is wanted, and after "o." a column. */
  #completions(session, { row, column }, prefix) {
    const qualifier = /\w+\.$/.exec(session.getLine(row).slice(0, column - prefix.length))?.[0];
    if (!qualifier) return this.names;
    const tables = this.names.filter((it) => it.value.startsWith(qualifier));
    return tables.length
      ? tables.map((it) => ({ ...it, value: it.value.slice(qualifier.length) }))
      : this.names.filter((it) => it.meta === "column");
  }

  #send(name) {
    this.dispatchEvent(new CustomEvent(name, { detail: this.#editor.getValue() }));
  }
}

customElements.define("serai-editor", EditorElement);
