// Steps through the games that the page stores. No rules live here.

const { pieces, games } = JSON.parse(document.getElementById("replays").textContent);
const [viewer, board, slider, caption, statusLine] = ["viewer", "board", "slider", "caption", "status"]
  .map((id) => document.getElementById(id));
const NAMES = { B: "Black", W: "White" };
let game;

function replayed(ply) {
  const cells = [...game.start];
  let turn = game.turn;
  let squares = [];
  for (const step of game.plies.split(" ").slice(1, ply + 1)) {
    squares = [...step].map((mark) => mark.charCodeAt(0) - "0".charCodeAt(0));
    for (const square of squares) cells[square] = turn;
    turn = turn === "B" ? "W" : "B";
  }
  return { cells, mover: turn === "B" ? "W" : "B", last: squares[0] };
}

function drawBoard(cells, last) {
  const shapes = pieces[game.size];
  const placed = (shape, square) => {
    const [x, y] = [square % game.size, Math.floor(square / game.size)];
    return `<g transform="translate(${shapes.cell * x} ${shapes.cell * y})">${shape}</g>`;
  };
  const drawn = cells.map((disc, square) => (disc === "-" ? "" : placed(shapes[disc], square)));
  if (last !== undefined) drawn.push(placed(shapes.outline, last));
  board.innerHTML = shapes.board;
  board.firstChild.insertAdjacentHTML("beforeend", drawn.join(""));
  return board.firstChild;
}

function show(ply) {
  slider.value = ply;
  ply = slider.valueAsNumber;
  const { cells, mover, last } = replayed(ply);
  const count = (colour) => `${NAMES[colour]} ${cells.filter((disc) => disc === colour).length}`;
  const square = `${"abcdefgh"[last % game.size]}${Math.floor(last / game.size) + 1}`;
  const played = ply === 0 ? "The start." : `${NAMES[mover]} ${last === undefined ? "passes" : `plays ${square}`}.`;
  statusLine.textContent = `${ply} / ${slider.max}: ${game.notes[ply] || played} ${count("B")}, ${count("W")}.`;
  drawBoard(cells, last).setAttribute("aria-label", statusLine.textContent);
}

function choose(number) {
  game = games[number];
  slider.max = game.plies.split(" ").length - 1;
  caption.textContent = game.caption;
  for (const link of document.querySelectorAll("[data-game]")) {
    link.setAttribute("aria-current", link.dataset.game === String(number));
  }
  show(slider.max);
}

document.addEventListener("click", ({ target, clientX }) => {
  const link = target.closest("[data-game], [data-ply]");
  const plot = target.closest("svg")?.querySelector("[data-plot]");
  if (link?.dataset.game) choose(link.dataset.game);
  if (link?.dataset.ply) show(link.dataset.ply);
  if (link) viewer.scrollIntoView({ block: "nearest" });
  if (plot) {
    const { left, width } = plot.getBoundingClientRect();
    show(Math.round(((clientX - left) / width) * slider.max));
  }
});
document.addEventListener("keydown", ({ key, target }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && target !== slider) show(slider.valueAsNumber + step);
});
slider.oninput = () => show(slider.value);
document.getElementById("back").onclick = () => show(slider.valueAsNumber - 1);
document.getElementById("forward").onclick = () => show(slider.valueAsNumber + 1);
choose(0);
