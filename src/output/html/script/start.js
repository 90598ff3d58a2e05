// Makes the page follow its address.

let rendered = null;

function render() {
  const before = rendered;
  rendered = new URLSearchParams(location.hash.slice(1));
  const hasChanged = (name) => before?.get(name) !== rendered.get(name);
  renderPlayers(hasChanged);
  renderGames(hasChanged);
}

/** Shows an address that was reached by a link, a reload or Back. */
function arrive() {
  render();
  if (!viewed("game") && ["player", "finding", "search"].some(viewed)) byId("games").scrollIntoView();
}

wirePlayers();
wireGames();
addEventListener("keydown", stepByKey);
addEventListener("hashchange", arrive);
// A link to the view that is already shown changes no address, but must still lead there.
addEventListener("click", ({ target }) => target.closest("a[href]")?.hash === location.hash && arrive());
arrive();
