// Shows HTML made in Python, and passes on clicks on the elements that carry a data-event.
//
// The HTML is left alone until Python has caught up with the clicks, so that a tick stays ticked.
const panels = new WeakMap();

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".panel");
  if (!panels.has(root)) panels.set(root, {});
  const panel = panels.get(root);

  root.onclick = ({ target }) => {
    const source = target.closest("[data-event]");
    if (!source) return;
    const click = { scope: panel.scope, event: JSON.parse(source.dataset.event) };
    if (source.type === "checkbox") {
      click.event.push(source.checked);
      Object.assign(panel, { ticked: click, html: null });
    }
    document.dispatchEvent(new CustomEvent("docclust-click", { detail: click }));
  };

  if (!(panel.ticked?.id > data.handled)) panel.ticked = null;
  if (panel.scope === data.scope && (panel.ticked || panel.html === data.html)) return;

  const focused = parentElement.activeElement?.dataset.event;
  root.innerHTML = panel.html = data.html;
  for (const box of root.querySelectorAll("[data-partly]")) box.indeterminate = true;
  if (panel.scope !== data.scope) root.scrollTop = 0;
  panel.scope = data.scope;
  const again = [...root.querySelectorAll("[data-event]")].find((e) => e.dataset.event === focused);
  again?.focus({ preventScroll: true });
}
