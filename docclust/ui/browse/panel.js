// Shows HTML made in Python, and reports clicks on the elements that carry a data-event.
//
// Streamlit may merge quick reruns, so each report repeats every click that Python has not yet
// acknowledged, and the HTML is left alone until it has caught up with them.
const panels = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".panel");
  if (!panels.has(root)) panels.set(root, { waiting: [], last: 0 });
  const panel = panels.get(root);

  root.onclick = ({ target }) => {
    const source = target.closest("[data-event]");
    if (!source) return;
    const event = JSON.parse(source.dataset.event);
    if (source.type === "checkbox") event.push(source.checked);
    panel.last = Math.max(Date.now(), panel.last + 1, data.handled + 1);
    panel.waiting.push({ id: panel.last, scope: panel.scope, event });
    panel.html = null;
    setTriggerValue("clicks", [...panel.waiting]);
  };

  panel.waiting = panel.waiting.filter(({ id }) => id > data.handled);
  if (panel.scope === data.scope && (panel.waiting.length || panel.html === data.html)) return;

  const focused = parentElement.activeElement?.dataset.event;
  root.innerHTML = panel.html = data.html;
  for (const box of root.querySelectorAll("[data-partly]")) box.indeterminate = true;
  if (panel.scope !== data.scope) root.scrollTop = 0;
  panel.scope = data.scope;
  const again = [...root.querySelectorAll("[data-event]")].find((e) => e.dataset.event === focused);
  again?.focus({ preventScroll: true });
}
