// Shows HTML made in Python, and passes on clicks on the elements that carry a data-event.
//
// What the browser changes by itself, a tick or a closed drawer, stays until Python has caught up.
const panels = new WeakMap();

function refocus(within, event) {
  const usable = [...(within?.querySelectorAll("[data-event]:enabled") ?? [])];
  const found = usable.find((element) => element.dataset.event === event);
  found?.focus({ preventScroll: true });
  return found;
}

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".panel");
  const drawer = root.closest("dialog");
  if (!panels.has(root)) panels.set(root, {});
  const panel = panels.get(root);

  function report(event, shownAlready) {
    const detail = { scope: panel.scope, event };
    if (shownAlready) Object.assign(panel, { ahead: detail, html: null });
    document.dispatchEvent(new CustomEvent("docclust-click", { detail }));
  }

  root.onclick = (click) => {
    const source = click.target.closest("[data-event]");
    if (!source) return;
    // The second half of a double click must not act on whatever the first brought into its place.
    const aim = panel.scope + source.dataset.event;
    if (click.detail > 1 && aim !== panel.aim) return click.preventDefault();
    panel.aim = aim;
    const event = JSON.parse(source.dataset.event);
    const ticks = source.type === "checkbox";
    report(ticks ? [...event, source.checked] : event, ticks);
  };

  if (drawer) {
    const close = () => {
      drawer.close();
      report(["read", null], true);
      refocus(...panel.opener); // which the browser cannot find if it has been redrawn
    };
    drawer.oncancel = close; // Escape; the close event would come a frame later, after other clicks
    drawer.onmousedown = ({ target, detail }) => (panel.outside = target === drawer && detail === 1);
    drawer.onclick = ({ target }) => {
      if (!target.closest("details")) root.querySelector("details")?.removeAttribute("open");
      if (target === drawer ? panel.outside : target.matches(".close")) close();
    };
  }

  // A redraw between press and release would take the button away, and the click with it.
  root.onpointerdown = ({ button }) => {
    if (button !== 0) return;
    panel.pressed = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      setTimeout(() => draw(root, Object.assign(panel, { pressed: false }))); // after the click
    };
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, release, { signal: listening.signal });
    }
  };

  panel.data = data;
  if (!panel.pressed) draw(root, panel);
}

function draw(root, panel) {
  const [{ data }, drawer] = [panel, root.closest("dialog")];
  if (!(panel.ahead?.id > data.handled)) panel.ahead = null;
  if (panel.scope === data.scope && (panel.ahead || panel.html === data.html)) return;

  const subject = () => root.querySelector("[data-subject]")?.dataset.subject;
  const [focused, before] = [root.getRootNode().activeElement?.dataset.event, subject()];
  root.innerHTML = panel.html = data.html;
  for (const box of root.querySelectorAll("[data-partly]")) box.indeterminate = true;
  if (panel.scope !== data.scope) root.scrollTop = 0;
  panel.scope = data.scope;
  if (drawer && data.html && !drawer.open) {
    const opener = document.activeElement.shadowRoot;
    panel.opener = [opener, opener?.activeElement?.dataset.event];
    drawer.showModal();
  }
  if (!data.html) drawer?.close();
  if (subject() !== before && root.getBoundingClientRect().top < 0) root.scrollIntoView();
  if (!refocus(root, focused) && drawer?.open) root.focus({ preventScroll: true });
}
