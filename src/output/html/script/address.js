// The view lives in the address, as in #player=Sample+Oak&search=round+1. Controls change the
// address, and everything on the page follows it, so a link, a reload and Back all show the same.

const byId = (id) => document.getElementById(id);

/** The part of the view with this name, or "". */
function viewed(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

/** The address with some parts changed. An empty part is dropped. */
function addressWith(changes, base = location.hash.slice(1)) {
  const parts = { ...Object.fromEntries(new URLSearchParams(base)), ...changes };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== ""))}`;
}

/** Changes the view, as a step that Back undoes. `control` is what the reader used. */
function go(changes, control) {
  leaveBy(control);
  history.pushState(null, "", addressWith(changes));
  render();
}

/** Changes the view in place, as typing and stepping through a game do. */
function adjust(changes) {
  history.replaceState(null, "", addressWith(changes));
  render();
}
