// Sorts and filters the standings, and wires the tables of players.

const standings = document.querySelector("#players tbody");
const playerRows = [...(standings?.rows ?? [])];
const playerHeads = [...document.querySelectorAll("#players thead button")];
const playerLinks = [...document.querySelectorAll("a[data-player]")];

function figure(cell) {
  const number = Number(cell.dataset.value ?? cell.textContent.replace(/[*?,]/g, ""));
  return Number.isNaN(number) ? -Number.MAX_VALUE : Math.min(number, Number.MAX_VALUE);
}

/** `order` is a column's name. Figures fall, and names and ranks rise, unless a minus turns that round. */
function sortPlayers(order) {
  const column = Math.max(0, playerHeads.findIndex((head) => head.value === order.replace("-", "")));
  const sign = order.startsWith("-") === (order.replace("-", "") === "rank") ? 1 : -1;
  const compare = (a, b) => (column === 0 ? compareText(a.textContent, b.textContent) : figure(b) - figure(a));
  standings.append(...[...playerRows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  playerHeads.forEach((head) => head.parentNode.removeAttribute("aria-sort"));
  playerHeads[column].parentNode.setAttribute("aria-sort", (column === 0) === (sign > 0) ? "ascending" : "descending");
}

function renderPlayers(hasChanged) {
  if (!standings) return;
  if (hasChanged("order")) sortPlayers(viewed("order") || "points");
  if (!hasChanged("name")) return;
  const query = (byId("name").value = viewed("name"));
  const found = new Set(search(playerRows, query, (row) => row));
  playerRows.forEach((row) => (row.hidden = !found.has(row)));
  const leftOut = Number(byId("players").dataset.leftOut);
  const none = leftOut > 0 ? "No listed player matches" : "No player matches";
  const count = found.size === 0 ? none : `${grouped(found.size)} of ${grouped(playerRows.length)} players match`;
  const more = leftOut > 0 ? ` The page left out ${counted(leftOut, "more player")}.` : "";
  byId("players-count").textContent = query && `${count} “${query}”.${more}`;
}

/** Has every game name its players as the standings do. */
function joinSpellings() {
  const usual = new Map([...byId("spellings").children].map(({ dataset }) => [dataset.rarer, dataset.usual]));
  for (const { dataset } of document.querySelectorAll(".game")) {
    for (const side of ["p1", "p2"].filter((side) => usual.has(dataset[side]))) dataset[side] = usual.get(dataset[side]);
  }
}

function wirePlayers() {
  joinSpellings();
  for (const link of playerLinks) {
    link.href = addressWith({ player: link.textContent }, "");
  }
  for (const head of playerHeads) {
    head.addEventListener("click", () => go({ order: (viewed("order") || "points") === head.value ? `-${head.value}` : head.value }, head));
  }
  for (const hint of document.querySelectorAll(".sideways")) {
    const frame = hint.nextElementSibling;
    const showIfCutOff = () => (hint.hidden = frame.scrollWidth <= frame.clientWidth);
    const observer = new ResizeObserver(showIfCutOff);
    observer.observe(frame);
    observer.observe(frame.firstElementChild);
  }
  byId("name")?.addEventListener("input", (event) => adjust({ name: event.target.value }));
}
