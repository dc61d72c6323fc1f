// Keeps the browser's history to one entry for each place.
//
// Streamlit makes an entry for a page's bare path, and another when the page names its search and
// level in the address. Back would then land on the bare one, so the second replaces the first.
export default function () {
  history.pushState = (state, unused, url) => {
    const next = new URL(url, location.href);
    const completes =
      next.pathname === location.pathname &&
      [...new URLSearchParams(location.search)].every(([k, v]) => next.searchParams.get(k) === v);
    History.prototype[completes ? "replaceState" : "pushState"].call(history, state, unused, url);
  };
}
