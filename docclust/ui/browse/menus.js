// Leads the keyboard into an open menu, and back to its button.
//
// Streamlit puts a popover at the end of the document, a hundred presses of Tab from its button.
function steer({ key, shiftKey, target }) {
  const button = document.querySelector('[data-testid="stPopoverButton"][aria-expanded="true"]');
  const menu = document.querySelector('[data-testid="stPopoverBody"]');
  if (!button || !menu) return;
  if (key === "Tab" && !shiftKey && target === button) {
    menu.tabIndex = -1;
    menu.focus(); // the browser then moves on to the first thing inside
  }
  if (key === "Escape" && menu.contains(target) && target.ariaExpanded !== "true") button.focus();
}

export default function () {
  addEventListener("keydown", steer, true);
}
