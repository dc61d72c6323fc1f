// Carries the clicks of every panel and of the map to Python, in the order they were made.
//
// Each report repeats all that Python has not acknowledged, and is sent again until it has.
// The queue and its listener belong to the module: Streamlit can clean up one call of a component
// before it makes the next, and a click in between would be lost.
const FIRST_WAIT = 1000; // milliseconds; it doubles, so that a slow run is left time to answer
let [waiting, last] = [[], 0];
let component, timer;

export default function (mounted) {
  component = mounted;
  last = Math.max(last, component.data.handled);
  waiting = waiting.filter(({ id }) => id > component.data.handled);
  remind(FIRST_WAIT);
}

document.addEventListener("docclust-click", ({ detail: click }) => {
  click.id = last = Math.max(Date.now(), last + 1);
  waiting.push(click);
  send(FIRST_WAIT);
});

function send(wait) {
  if (!component?.parentElement.isConnected) return;
  component.setStateValue("clicks", { [component.data.inbox]: waiting });
  remind(wait);
}

function remind(wait) {
  clearTimeout(timer);
  if (waiting.length) timer = setTimeout(send, wait, 2 * wait);
}
