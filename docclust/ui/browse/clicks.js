// Carries the clicks of every panel and of the map to Python, in the order they were made.
//
// Each report repeats all that Python has not acknowledged, and is sent again until it has.
const FIRST_WAIT = 1000; // milliseconds; it doubles, so that a slow run is left time to answer
const outboxes = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  if (!outboxes.has(parentElement)) outboxes.set(parentElement, { waiting: [], last: 0 });
  const outbox = outboxes.get(parentElement);
  outbox.stop?.();
  outbox.waiting = outbox.waiting.filter(({ id }) => id > data.handled);
  let timer;

  function send(wait) {
    setTriggerValue("clicks", [...outbox.waiting]);
    remind(wait);
  }

  function remind(wait) {
    clearTimeout(timer);
    if (outbox.waiting.length) timer = setTimeout(send, wait, 2 * wait);
  }

  function take({ detail: click }) {
    click.id = outbox.last = Math.max(Date.now(), outbox.last + 1, data.handled + 1);
    outbox.waiting.push(click);
    send(FIRST_WAIT);
  }

  document.addEventListener("docclust-click", take);
  remind(FIRST_WAIT);
  return (outbox.stop = () => {
    document.removeEventListener("docclust-click", take);
    clearTimeout(timer);
  });
}
