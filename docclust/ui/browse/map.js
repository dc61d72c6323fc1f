// Links the Plotly map on the page to the selection, in both directions.
//
// Streamlit rebuilds a chart whenever its figure changes, which is ten times slower than restyling
// it and loses the zoom. So the figure holds no selection, and this lights the points in place.
const links = new WeakMap();

export default function ({ data, parentElement }) {
  if (!links.has(parentElement)) links.set(parentElement, {});
  const link = links.get(parentElement);
  link.scope = data.scope;

  function report(...event) {
    const detail = { scope: link.scope, event };
    document.dispatchEvent(new CustomEvent("docclust-click", { detail }));
  }

  function listen(plot) {
    let adding = false;
    plot.addEventListener("pointerdown", (event) => (adding = event.shiftKey), true);
    plot.on("plotly_click", ({ points }) => report("read", points[0].customdata));
    plot.on("plotly_deselect", () => link.busy || (link.selection = null)); // a double click
    plot.on("plotly_selected", (selected) => {
      const { x, y } = selected?.lassoPoints ?? selected?.range ?? {};
      if (!x || link.busy) return;
      const corners = x.length === 2 ? [[0, 0], [0, 1], [1, 1], [1, 0]] : x.map((_, i) => [i, i]);
      report("lasso", corners.map(([i, j]) => [x[i], y[j]]), adding);
    });
  }

  async function light() {
    const plot = document.querySelector(".st-key-stage .js-plotly-plot");
    if (link.busy || !plot?.on || plot.layout?.meta !== data.figure) return;
    if (plot === link.plot && data.selection === link.selection) return;
    if (plot !== link.plot) listen(plot);
    Object.assign(link, { plot, selection: data.selection, busy: true });
    try {
      if (plot.layout.selections?.length) await Plotly.relayout(plot, { selections: [] });
      await Plotly.restyle(plot, { selectedpoints: data.lit });
    } finally {
      link.busy = false;
    }
  }

  // The chart may be drawn, or drawn again, after this runs.
  clearInterval(link.timer);
  const timer = (link.timer = setInterval(light, 50));
  return () => clearInterval(timer); // which Streamlit may call after the next has begun
}
