// Filters and sorts the games, and steps through their turns. It knows no rules: each turn comes
// with its caption and the cells that it changed.
"use strict";

const byId = (id) => document.getElementById(id);
const games = [...document.querySelectorAll(".game")];

/** Draws a viewer's board at the turn of its slider. */
function draw(viewer) {
  viewer.turns ??= JSON.parse(viewer.querySelector("script").textContent);
  const { start, steps, stressed } = viewer.turns;
  const slider = viewer.querySelector("input");
  const turn = Number(slider.value);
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
    const number = Number(label);
    if (stressed && number !== turn && (number < stressed[0] || number > stressed[1])) man.classList.add("pale");
    return man;
  });
  const [caption, , latest] = steps[turn - 1] ?? ["Before the first move"];
  viewer.querySelector(".men").replaceChildren(...men, ...(latest ? [copy("latest", ...latest)] : []));
  for (const pair of viewer.querySelectorAll(".pairs path")) {
    pair.style.display = Number(pair.dataset.turn) <= turn ? "" : "none";
  }
  viewer.querySelector(".caption").textContent = caption;
  slider.setAttribute("aria-valuetext", caption);
}

function filter() {
  const words = byId("search").value.toLowerCase().normalize().split(/\s+/);
  const finding = byId("finding").value;
  for (const game of games) {
    game.words ??= [...game.querySelectorAll(".about :is(h3, p, dd)")]
      .map((part) => part.textContent).join(" ").toLowerCase().normalize();
    const hasFinding = !finding || game.dataset.findings.split(" ").includes(finding);
    game.hidden = !hasFinding || !words.every((word) => game.words.includes(word));
  }
  byId("count").textContent = `Showing ${games.filter((game) => !game.hidden).length} of ${games.length}.`;
}

function sort() {
  const key = byId("sort").value;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const order = (a, b) => (key === "run" ? b.dataset.run - a.dataset.run : compare(a.dataset[key], b.dataset[key]));
  byId("games").append(...(key === "input" ? games : [...games].sort(order)));
}

// Boards are drawn as they come near the screen, so that a page of large ones still opens at once.
const nearScreen = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearScreen.unobserve(target);
    draw(target.querySelector(".viewer"));
  }
}, { rootMargin: "1000px" });

const viewers = [...document.querySelectorAll(".viewer")];
viewers.forEach((viewer, place) => {
  if (place < 20) draw(viewer);
  else nearScreen.observe(viewer.closest(".game"));
  viewer.addEventListener("input", () => draw(viewer));
  for (const button of viewer.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      viewer.querySelector("input").stepUp(Number(button.dataset.step));
      // Only a caption that the reader asked for is read aloud.
      viewer.querySelector(".caption").setAttribute("aria-live", "polite");
      draw(viewer);
    });
  }
});
addEventListener("beforeprint", () => viewers.forEach(draw));

if (games.length > 0) {
  byId("search").addEventListener("input", filter);
  byId("finding").addEventListener("change", filter);
  byId("sort").addEventListener("change", sort);
  filter();
}
