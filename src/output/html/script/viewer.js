// Unpacks a game's card and steps through its turns. It knows no rules: each turn comes with its
// caption and the cells that it changed.

async function unpack(game) {
  if (!byId("old-browser").hidden) {
    const notice = byId("old-browser").cloneNode(true);
    notice.removeAttribute("id");
    game.append(notice);
    return;
  }
  const bytes = Uint8Array.from(atob(game.dataset.card), (sign) => sign.charCodeAt(0));
  const markup = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  game.insertAdjacentHTML("beforeend", await new Response(markup).text());
  game.querySelector(".file").textContent = game.dataset.file;
  const viewer = game.querySelector(".viewer");
  if (!viewer) return;
  wireViewer(viewer);
  addKey(viewer);
}

/** Puts the key under the board, with only the marks that this game has. */
function addKey(viewer) {
  const { spans, pales } = viewer.turns;
  viewer.classList.toggle("pales", pales && spans.some(Boolean));
  const key = byId(`key-${viewer.dataset.rules}`).content.cloneNode(true);
  for (const line of key.querySelectorAll("[data-if]")) {
    if (!viewer.parentNode.querySelector(line.dataset.if)) line.remove();
  }
  viewer.after(key);
}

function wireViewer(viewer) {
  viewer.turns = JSON.parse(viewer.querySelector("script").textContent);
  viewer.turns.steps = viewer.turns.steps.map((step, place) => JSON.parse(JSON.stringify(step).replaceAll("@", place + 1)));
  const captions = ["Before the first move", ...viewer.turns.steps.map(([caption]) => caption)];
  viewer.querySelector("select").append(...captions.map((caption, turn) => new Option(caption.split(/, a twin|;/)[0], turn)));
  viewer.captions = captions;
  // Browsers limit how often the address may change, so a slider that is being dragged only draws.
  viewer.addEventListener("input", (event) => draw(viewer, Number(event.target.value)));
  viewer.addEventListener("change", () => turnTo(viewer, viewer.turn));
  viewer.addEventListener("click", ({ target }) => {
    if (target.matches("button[data-step]")) turnTo(viewer, viewer.turn + Number(target.dataset.step));
    if (target.matches("button[data-turn]")) turnTo(viewer, Number(target.dataset.turn));
    if (target.matches(".zoom")) {
      target.setAttribute("aria-pressed", viewer.classList.toggle("enlarged"));
      followMove(viewer);
    }
  });
}

/** Scrolls an enlarged board to its latest move, and leaves the page where it is. */
function followMove(viewer) {
  const frame = viewer.querySelector(".frame");
  const move = viewer.querySelector(".men > :last-child")?.getBoundingClientRect();
  const view = frame.getBoundingClientRect();
  if (!move || (move.left >= view.left && move.right <= view.right && move.top >= view.top && move.bottom <= view.bottom)) return;
  frame.scrollBy(move.left + move.width / 2 - (view.left + view.width / 2), move.top + move.height / 2 - (view.top + view.height / 2));
}

function turnTo(viewer, turn) {
  draw(viewer, turn);
  adjust({ turn: viewer.turn });
}

function draw(viewer, wanted) {
  const { start, steps, spans, pales } = viewer.turns;
  const turn = (viewer.turn = Math.max(0, Math.min(steps.length, Math.trunc(wanted) || 0)));
  const isWithin = (span, number) => span !== null && number >= span[0] && number <= span[1];
  // The board marks the copying that this turn is part of, or else the game's first.
  const focus = Math.max(0, spans.findIndex((span) => isWithin(span, turn)));
  const cell = Number(viewer.dataset.cell);
  const copy = (id, x, y) => {
    const node = byId(id).cloneNode(true);
    node.removeAttribute("id");
    node.setAttribute("transform", `translate(${(x + 0.5) * cell} ${(y + 0.5) * cell})`);
    return node;
  };

  const position = new Map();
  for (const change of [...start, ...steps.slice(0, turn).flatMap(([, changes]) => changes)]) {
    position.set(`${change[0]},${change[1]}`, change);
  }
  const men = [...position.values()].filter(([, , side]) => side).map(([x, y, side, label]) => {
    const man = copy(`${viewer.dataset.look}-${side}`, x, y);
    man.querySelector("text").textContent = label;
    if (label.length > 3) man.querySelector("text").setAttribute("font-size", 12);
    const number = Number(label);
    if (pales && spans[focus] && number !== turn && !isWithin(spans[focus], number)) man.classList.add("pale");
    return man;
  });
  const [, changes = [], latest = changes[0]] = steps[turn - 1] ?? [];
  viewer.querySelector(".men").replaceChildren(...men, ...(latest ? [copy("latest", ...latest)] : []));
  for (const mark of viewer.querySelectorAll(".board [data-turn]")) {
    mark.style.display = Number(mark.dataset.turn) <= turn ? "" : "none";
  }
  for (const marks of viewer.querySelectorAll("[data-focus]")) {
    marks.style.display = Number(marks.dataset.focus) === focus ? "" : "none";
  }
  viewer.querySelector(".caption").textContent = viewer.captions[turn];
  viewer.querySelector("select").value = viewer.querySelector("input").value = turn;
  viewer.querySelector("input").setAttribute("aria-valuetext", viewer.captions[turn]);
  if (viewer.classList.contains("enlarged")) followMove(viewer);
}

/** The arrow keys step through the open game, unless they mean something where the focus is. */
function stepByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const viewer = document.querySelector(".game[open] .viewer");
  if (!step || !viewer || event.altKey || event.metaKey || event.target.matches("input, select, .scroll")) return;
  event.preventDefault();
  turnTo(viewer, viewer.turn + step);
}
