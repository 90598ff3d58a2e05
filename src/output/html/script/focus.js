// Takes the keyboard's focus and the scroll to the view that a link, a reload or Back leads to.

/** The control by which the reader left each step of the history. The step's state is its key. */
const exits = new Map();

function leaveBy(control) {
  const key = `${performance.timeOrigin} ${exits.size}`;
  exits.set(key, control);
  history.replaceState(key, "");
}

function focusOn(element, block) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

function focusOnGames() {
  focusOn(document.querySelector("#games h2"), "start");
}

/** `isAnotherGame` says whether the address names another game than before. */
function followView(isAnotherGame) {
  const game = linkedGame();
  const exit = exits.get(history.state);
  const canReturn = exit?.isConnected && !exit.closest("[hidden]");
  if (canReturn && !(game && isAnotherGame)) focusOn(exit, "center");
  else if (game) focusOn(game.querySelector("summary"), "nearest");
  else if (viewed("game")) focusOn(byId("unopened"), "center");
  else if (location.hash === "#games" || FILTERS.some(viewed)) focusOnGames();
  else if (exits.size > 0) focusOn(document.querySelector("h1"), "nearest");
}
