// Unpacks a game's card and steps through its turns. It knows no rules: each turn comes with its
// caption and the cells that it changed.

async function unpack(game) {
  const bytes = Uint8Array.from(atob(game.dataset.card), (sign) => sign.charCodeAt(0));
  const markup = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  game.insertAdjacentHTML("beforeend", await new Response(markup).text());
  const viewer = game.querySelector(".viewer");
  if (viewer) wireViewer(viewer);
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
      viewer.querySelector(".men > :last-child")?.scrollIntoView({ block: "nearest", inline: "center" });
    }
  });
}

function turnTo(viewer, turn) {
  draw(viewer, turn);
  adjust({ turn: viewer.turn });
}

function draw(viewer, wanted) {
  const { start, steps, stressed } = viewer.turns;
  const turn = (viewer.turn = Math.max(0, Math.min(steps.length, Math.trunc(wanted) || 0)));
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
    if (stressed && number !== turn && (number < stressed[0] || number > stressed[1])) man.classList.add("pale");
    return man;
  });
  const [, changes = [], latest = changes[0]] = steps[turn - 1] ?? [];
  viewer.querySelector(".men").replaceChildren(...men, ...(latest ? [copy("latest", ...latest)] : []));
  for (const mark of viewer.querySelectorAll(".board [data-turn]")) {
    mark.style.display = Number(mark.dataset.turn) <= turn ? "" : "none";
  }
  viewer.querySelector(".caption").textContent = viewer.captions[turn];
  viewer.querySelector("select").value = viewer.querySelector("input").value = turn;
  viewer.querySelector("input").setAttribute("aria-valuetext", viewer.captions[turn]);
}

/** The arrow keys step through the open game, unless they mean something where the focus is. */
function stepByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const viewer = document.querySelector(".game[open] .viewer");
  if (!step || !viewer || event.altKey || event.metaKey || event.target.matches("input, select, .scroll")) return;
  event.preventDefault();
  turnTo(viewer, viewer.turn + step);
}
