// Steps through the games that the page stores. No rules live here.
// The address says what is on show, as in #game=NAME&ply=10, so that it can be sent or reloaded.

const byId = (id) => document.getElementById(id);
const { pieces, games, listsRematches } = JSON.parse(byId("replays").textContent);
const dialog = document.querySelector("dialog");
const slider = byId("slider");
const COLOURS = ["Black", "White"];
const COLUMNS = "abcdefghijklmnop";
const CROSS = '<path class="wrong" d="M-10-10 10 10M-10 10 10-10"/>';
let gameName;
let game;
let cameFromThePage = false;

function replayed(ply) {
  const cells = [...game.start];
  let turn = game.turn;
  let squares = [];
  for (const step of game.plies.split(" ").slice(1, ply + 1)) {
    squares = [...step].map((mark) => mark.charCodeAt(0) - "0".charCodeAt(0));
    for (const square of squares) cells[square] = turn;
    turn = turn === "B" ? "W" : "B";
  }
  return { cells, mover: turn === "B" ? "White" : "Black", last: squares[0] };
}

const nameOf = (square) => `${COLUMNS[square % game.size]}${Math.floor(square / game.size) + 1}`;

// A cross on the wrong move. The better one is a blue 1, and the rest of its line is numbered.
function markOn(name, flaw) {
  const step = flaw.better.filter((move) => move !== "pass").indexOf(name) + 1;
  const figure = `<text class="step" y="6">${step}</text>`;
  if (name === flaw.wrong) return CROSS;
  if (step === 1) return `<circle class="better" r="14"/>${figure}`;
  return step ? figure : "";
}

function drawBoard(cells, last, flaw, label) {
  const shapes = pieces[game.size];
  byId("board").innerHTML = shapes.board;
  const picture = byId("board").firstChild;
  const middleOfA1 = Number(picture.querySelector("[data-board]").getAttribute("x")) + shapes.cell / 2;
  const drawn = cells.map((disc, square) => {
    const [x, y] = [square % game.size, Math.floor(square / game.size)];
    const outline = square === last ? shapes.outline : "";
    const mark = flaw ? markOn(nameOf(square), flaw) : "";
    const centred = mark && `<g transform="translate(${middleOfA1} ${middleOfA1})">${mark}</g>`;
    const place = `translate(${shapes.cell * x} ${shapes.cell * y})`;
    return `<g data-square="${nameOf(square)}" transform="${place}">${shapes[disc] ?? ""}${outline}${centred}</g>`;
  });
  picture.insertAdjacentHTML("beforeend", drawn.join(""));
  picture.setAttribute("aria-label", label);
}

function drawPlot(ply) {
  byId("plot").innerHTML = game.plot ?? "";
  const area = byId("plot").querySelector("[data-plot]");
  if (!area) return;
  const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => Number(area.getAttribute(name)));
  const x = left + (width * ply) / Math.max(1, slider.max);
  // It goes over the two sides' leads, and under the marks.
  byId("plot").querySelector("polygon:last-of-type").insertAdjacentHTML("afterend", `<path class="cursor" d="M${x} ${top}v${height}"/>`);
}

function lastPly(ply, mover, last) {
  if (ply === 0) return "The start.";
  const move = last === undefined ? "pass" : nameOf(last);
  if (ply <= game.given) return `${move} is part of the given opening, which neither player chose.`;
  return last === undefined ? `${mover} passed.` : `${mover} played ${move}.`;
}

function show(wanted) {
  slider.value = wanted;
  const ply = slider.valueAsNumber;
  const { cells, mover, last } = replayed(ply);
  const flaw = game.flaws?.[ply];
  const counts = ["B", "W"].map((colour) => cells.filter((disc) => disc === colour).length);
  byId("players").querySelectorAll("strong").forEach((count, side) => (count.textContent = counts[side]));
  byId("counter").textContent = `${ply} / ${slider.max}`;
  byId("status").textContent = `${lastPly(ply, mover, last)} ${game.notes?.[ply] ?? ""}`;
  byId("flaw").textContent = flaw?.text ?? "";
  byId("flaw").hidden = !flaw;
  drawBoard(cells, last, flaw, `Othello board. Black ${counts[0]}, White ${counts[1]}.`);
  drawPlot(ply);
  for (const link of byId("about").querySelectorAll("a")) {
    const address = new URLSearchParams(link.hash.slice(1));
    link.setAttribute("aria-current", address.get("game") === gameName && [null, `${ply}`].includes(address.get("ply")));
  }
}

const addressOf = (name) => `#game=${encodeURIComponent(name)}`;

function stepTo(ply) {
  show(ply);
  history.replaceState(null, "", `${addressOf(gameName)}&ply=${slider.value}`);
}

function listRematches() {
  const isOfPair = ([, other]) => other.players.every((name) => game.players.includes(name));
  const links = Object.entries(games).filter(isOfPair).map(([name, { result }], place) =>
    Object.assign(document.createElement("a"), { href: addressOf(name), textContent: `Game ${place + 1}: ${result}` }),
  );
  byId("rematches").replaceChildren(...(links.length > 1 ? links : []));
}

function choose(chosen) {
  const isSamePair = game && games[chosen].players.every((name) => game.players.includes(name));
  [gameName, game] = [chosen, games[chosen]];
  slider.max = game.plies.split(" ").length - 1;
  byId("players").querySelectorAll(".name").forEach((name, side) => {
    name.textContent = name.title = game.players[side] || COLOURS[side];
  });
  byId("result").textContent = game.result;
  byId("caption").textContent = game.caption ?? "";
  byId("losing-move").hidden = !game.losingPly;
  // A list that stays keeps the keyboard's focus.
  if (listsRematches && !isSamePair) listRematches();
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const chosen = address.get("game") ?? (dialog ? null : Object.keys(games)[0]);
  if (chosen === null) return dialog.close();
  const exists = Object.hasOwn(games, chosen);
  Object.assign(byId("no-such-game"), { hidden: exists, textContent: `This page has no game ${chosen}.` });
  byId("viewer").hidden = !exists;
  if (exists) {
    choose(chosen);
    show(/^\d+$/.test(address.get("ply")) ? address.get("ply") : slider.max);
  }
  if (!dialog) return;
  byId("number").textContent = /^\d+$/.test(chosen) ? `Game ${chosen}` : chosen;
  if (!dialog.open) dialog.showModal();
}

addEventListener("hashchange", () => {
  cameFromThePage ||= dialog?.open === false && location.hash.startsWith("#game=");
  followAddress();
  byId("board").scrollIntoView({ block: "nearest" });
});
// The dialog is one step in the browser's history, so closing it is the same as going back.
dialog?.addEventListener("close", () => {
  if (dialog.open) return;
  if (location.hash.startsWith("#game=")) {
    if (cameFromThePage) history.back();
    else history.replaceState(null, "", location.href.split("#")[0]);
  }
  cameFromThePage = false;
});
byId("rematches").onclick = (event) => {
  if (!event.target.href || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.replace(event.target.href);
};
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isOnShow = byId("viewer").offsetParent !== null;
  if (!step || !isOnShow || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stepTo(slider.valueAsNumber + step);
});
byId("plot").onclick = ({ clientX, target }) => {
  // A mistake is shown in the position before it.
  const dot = target.closest("[data-ply]");
  if (dot) return stepTo(dot.dataset.ply - 1);
  const { left, width } = byId("plot").querySelector("[data-plot]").getBoundingClientRect();
  stepTo(Math.round(((clientX - left) / width) * slider.max));
};
byId("losing-move").onclick = () => stepTo(game.losingPly - 1);
slider.oninput = () => stepTo(slider.value);
byId("back").onclick = () => stepTo(slider.valueAsNumber - 1);
byId("forward").onclick = () => stepTo(slider.valueAsNumber + 1);
followAddress();
