// Finds the game that the address names. The page writes #game=ID&key=KEY, and an id alone will do if it is unique.

const games = [...document.querySelectorAll(".game")];
const inInputOrder = (a, b) => a.dataset.input - b.dataset.input;
const NO_GAME = { game: "", key: "", turn: "" };
const MAX_OFFERED = 20;

/** Records of one and the same game share a key, so the later ones add -2, -3 and so on. */
function numberCopies() {
  const uses = new Map();
  for (const { dataset } of [...games].sort(inInputOrder)) {
    const use = (uses.get(dataset.key) ?? 0) + 1;
    uses.set(dataset.key, use);
    if (use > 1) dataset.key += `-${use}`;
  }
}

const linkTo = ({ dataset }) => ({ game: dataset.id, key: dataset.key, turn: "" });

function gamesWithViewedId() {
  const id = viewed("game");
  return id ? games.filter((game) => game.dataset.id === id) : [];
}

function linkedGame() {
  const key = viewed("key");
  // A game with no id goes by its place, as #12, which other games can shift.
  const named = key && viewed("game").startsWith("#") ? games : gamesWithViewedId();
  if (key) return named.find((game) => game.dataset.key === key);
  return named.length === 1 ? named[0] : undefined;
}

/** The entry among the rulings, if the address names a game that is void. */
function voidedGame() {
  const isNamed = ({ dataset }) => (viewed("key") ? dataset.key === viewed("key") : dataset.game === viewed("game") && gamesWithViewedId().length === 0);
  return [...document.querySelectorAll(".voided")].find(isNamed);
}

/** Says why the address opens no game, and offers those that have its id. */
function explainLink() {
  const notice = byId("unopened");
  const id = viewed("game");
  notice.hidden = !id || linkedGame() !== undefined;
  if (notice.hidden) return;
  const namesakes = gamesWithViewedId();
  const voided = voidedGame();
  if (voided) {
    notice.textContent = `The game of this link was voided. ${voided.parentNode.textContent}${namesakes.length > 0 ? " With the same id:" : ""}`;
  } else if (namesakes.length > 1 && !viewed("key")) {
    notice.textContent = `${counted(namesakes.length, "game")} on this page have the id “${id}”. Choose one:`;
  } else {
    const why = gamesLeftOut() > 0 ? `It may be among the ${counted(gamesLeftOut(), "game")} left out. ` : "";
    const others = namesakes.length > 0 ? "With the same id:" : "";
    notice.textContent = `The game “${id}” of this link is not on this page. ${why}${others}`;
  }
  for (const game of namesakes.slice(0, MAX_OFFERED)) {
    const link = document.createElement("a");
    link.href = addressWith({ ...linkTo(game), turn: viewed("turn") }, "");
    link.textContent = [".names", ".where"].map((part) => game.querySelector(part).textContent).filter(Boolean).join(", ");
    notice.append(link);
  }
  if (namesakes.length > MAX_OFFERED) notice.append(`Search for “${id}” to see them all.`);
}
