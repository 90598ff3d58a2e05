// Filters and sorts the list of games, and opens the one that the address names.

const games = [...document.querySelectorAll(".game")];
const inInputOrder = (a, b) => a.dataset.input - b.dataset.input;

/** A game's address is its id. Later games with the same id add ~2, ~3 and so on. */
function nameGames() {
  const uses = new Map();
  for (const game of [...games].sort(inInputOrder)) {
    const { id } = game.dataset;
    uses.set(id, (uses.get(id) ?? 0) + 1);
    game.address = uses.get(id) > 1 ? `${id}~${uses.get(id)}` : id;
  }
}

function wordsOfGame(game) {
  const { id, p1, p2, marks, terms } = game.dataset;
  const setting = game.querySelector(".where").textContent.replace(/ \d+×\d+$/, "").split(", ");
  // Two spaces between fields keep a phrase from running across them.
  return (game.words ??= [`game ${id}`, p1 ?? "", p2 ?? "", marks, ...setting, ...terms.split(" | ")].map(words).join(""));
}

function filterGames() {
  const [query, finding, player] = ["search", "finding", "player"].map(viewed);
  [byId("search").value, byId("finding").value] = [query, finding];
  const fits = ({ dataset }) =>
    (!finding || dataset.marks.split(" ").includes(finding)) && (!player || [dataset.p1, dataset.p2].includes(player));
  const found = new Set(search(games, query, wordsOfGame).filter(fits));
  games.forEach((game) => (game.hidden = !found.has(game)));
  const filters = [player && `of ${player}`, finding && `marked ${finding.replaceAll("-", " ")}`, query && `matching “${query}”`].filter(Boolean);
  const count = found.size === 0 ? "No game" : `${found.size} of ${games.length} games`;
  byId("count").textContent = `${[count, filters.join(", ")].join(" ").trim()}.`;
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
  const game = games.find((game) => game.address === viewed("game"));
  document.querySelectorAll(".game[open]").forEach((other) => (other.open = other === game));
  if (!game) return;
  await (game.unpacked ??= unpack(game));
  if (game.address !== viewed("game")) return;
  const viewer = game.querySelector(".viewer");
  if (viewer) draw(viewer, Number(viewed("turn") || viewer.querySelector("input").defaultValue));
  if (!game.open) {
    game.open = true;
    game.scrollIntoView({ block: "nearest" });
  }
}

function renderGames(hasChanged) {
  if (["search", "finding", "player"].some(hasChanged)) filterGames();
  if (hasChanged("sort")) sortGames();
  openGame();
}

function wireGames() {
  nameGames();
  const closed = { game: "", turn: "" };
  byId("search").addEventListener("input", (event) => adjust({ search: event.target.value, ...closed }));
  byId("finding").addEventListener("change", (event) => go({ finding: event.target.value, ...closed }));
  byId("sort").addEventListener("change", (event) => go({ sort: event.target.value }));
  byId("clear").addEventListener("click", () => go({ search: "", finding: "", player: "" }));
  byId("list").addEventListener("click", (event) => {
    const game = event.target.closest("summary")?.parentNode;
    if (!game) return;
    event.preventDefault();
    go({ game: game.open ? "" : game.address, turn: "" });
  });
}
