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
  const gameBefore = document.querySelector(".game[open]");
  isFollowingALink = true;
  render();
  followView(linkedGame() !== gameBefore);
}

function followLink({ target }) {
  const link = target.closest("a[href]");
  if (!link) return;
  if (link.hash !== location.hash) return leaveBy(link);
  // A link to the view that is already shown changes no address, but must still lead there.
  history.replaceState(null, "");
  arrive();
}

wirePlayers();
wireGames();
addEventListener("keydown", stepByKey);
addEventListener("hashchange", arrive);
addEventListener("click", followLink);
arrive();
