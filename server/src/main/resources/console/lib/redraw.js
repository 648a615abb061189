let draw;
let isDue = false;

export function onRedraw(drawScreen) {
  draw = drawScreen;
  redraw();
}

/** Draws the screen from the present state, once for any number of calls in one task. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
