// Steps through the games that the page stores. No rules live here.

const { boards, games } = JSON.parse(document.getElementById("replays").textContent);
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
  board.innerHTML = boards[game.size];
  const picture = board.firstChild;
  const felt = picture.querySelector("[data-board]");
  const cell = felt.width.baseVal.value / game.size;
  const [black, white] = picture.querySelectorAll(":scope > circle");
  const outline = picture.querySelector("rect[stroke-width]");
  const place = (shape, square, ownColumn) => {
    const [x, y] = [(square % game.size) - ownColumn, Math.floor(square / game.size)];
    const copy = picture.appendChild(shape.cloneNode());
    copy.setAttribute("transform", `translate(${cell * x} ${cell * y})`);
  };
  for (const part of [black, white, outline, ...picture.querySelectorAll("g, title, desc")]) part.remove();
  cells.forEach((disc, square) => {
    if (disc === "B") place(black, square, 0);
    if (disc === "W") place(white, square, 1);
  });
  if (last !== undefined) place(outline, last, 0);
  return picture;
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
