/** Loads a WebJar's stylesheet, or a script of one that is no module. */
export function loadLibrary(path) {
  const url = `webjars/${path}`;
  const element = path.endsWith(".css")
    ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
    : Object.assign(document.createElement("script"), { src: url });
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error(`${url} could not be loaded.`));
    // First, so that the console's own styles win.
    document.head.prepend(element);
  });
}
