// Filters and sorts the list of games, and opens the one that the address names.

const FILTERS = ["search", "finding", "player"];

/** The view was reached by a link, a reload or Back, and its game is not open yet. */
let isFollowingALink = false;

const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const gamesLeftOut = () => byId("games").dataset.games - games.length;
const isOf = (player, { dataset }) => dataset.p1 === player || dataset.p2 === player;

/** What the count hides: the games, or this player's games, that are not on the page. */
function whatIsLeftOut(player) {
  if (gamesLeftOut() === 0) return "";
  const all = playerLinks.find((link) => link.textContent === player)?.dataset.games;
  if (all === undefined) return `The page left out ${counted(gamesLeftOut(), "more game")}.`;
  const held = games.filter((game) => isOf(player, game)).length;
  if (held === Number(all)) return "The page left out none of their games.";
  return `The page holds ${grouped(held)} of their ${counted(Number(all), "game")}, and left out ${grouped(all - held)}.`;
}

function filterGames() {
  const query = viewed("search");
  const finding = viewed("finding");
  const player = viewed("player");
  byId("search").value = query;
  byId("finding").value = finding;
  const fits = (game) => (!finding || game.dataset.marks.split(" ").includes(finding)) && (!player || isOf(player, game));
  const found = new Set(search(games, query, (game) => game.firstElementChild).filter(fits));
  const linked = linkedGame();
  games.forEach((game) => (game.hidden = !found.has(game) && game !== linked));
  const filters = [player && `of ${player}`, finding && `marked ${finding.replaceAll("-", " ")}`, query && `matching “${query}”`].filter(Boolean);
  const none = gamesLeftOut() > 0 ? "No listed game" : "No game";
  const count = found.size === 0 ? none : `${grouped(found.size)} of ${counted(games.length, "game")}`;
  const sentence = [count, filters.join(", ")].join(" ").trim();
  byId("count").textContent = `${sentence}. ${whatIsLeftOut(player)}`.trim();
  byId("clear").hidden = filters.length === 0;
}

function sortGames() {
  const byText = (key) => (a, b) => compareText(a.dataset[key] ?? "", b.dataset[key] ?? "");
  const orders = new Map([["input", inInputOrder], ["id", byText("id")], ["p1", byText("p1")], ["run", (a, b) => b.dataset.run - a.dataset.run]]);
  const order = orders.get((byId("sort").value = viewed("sort")));
  const sorted = order ? [...games].sort(order) : games;
  if (sorted.some((game, place) => game !== byId("list").children[place])) byId("list").append(...sorted);
}

async function openGame() {
  const game = linkedGame();
  document.querySelectorAll(".game[open]").forEach((other) => (other.open = other === game));
  if (!game) return void (isFollowingALink = false);
  await (game.unpacked ??= unpack(game));
  if (game !== linkedGame()) return;
  const viewer = game.querySelector(".viewer");
  if (viewer) draw(viewer, Number(viewed("turn") || viewer.querySelector("input").defaultValue));
  if (!game.open) {
    game.open = true;
    // A game that is taller than the window is shown from its top.
    game.scrollIntoView({ block: game.offsetHeight > innerHeight ? "start" : "nearest" });
  }
  // On a phone the board lies below the game's facts, and a link to a move is about the board.
  const isBelowTheFacts = viewer && viewer.offsetTop > viewer.previousElementSibling.offsetTop;
  if (isBelowTheFacts && viewed("turn") && isFollowingALink) viewer.scrollIntoView({ block: "nearest" });
  isFollowingALink = false;
}

function renderGames(hasChanged) {
  const isAnotherGame = ["game", "key"].some(hasChanged);
  if (isAnotherGame || FILTERS.some(hasChanged)) filterGames();
  if (hasChanged("sort")) sortGames();
  if (isAnotherGame) explainLink();
  openGame();
}

function wireGames() {
  numberCopies();
  for (const link of document.querySelectorAll("a[data-game]")) {
    link.href = addressWith({ game: link.dataset.game, key: link.dataset.key }, "");
  }
  byId("search").addEventListener("input", ({ target }) => adjust({ search: target.value, ...NO_GAME }));
  byId("finding").addEventListener("change", ({ target }) => go({ finding: target.value, ...NO_GAME }, target));
  byId("sort").addEventListener("change", ({ target }) => go({ sort: target.value }, target));
  byId("clear").addEventListener("click", ({ target }) => {
    go({ search: "", finding: "", player: "" }, target);
    // The button has hidden itself.
    focusOnGames();
  });
  byId("list").addEventListener("click", (event) => {
    const line = event.target.closest("summary");
    if (!line) return;
    event.preventDefault();
    go(line.parentNode.open ? NO_GAME : linkTo(line.parentNode), line);
  });
}
