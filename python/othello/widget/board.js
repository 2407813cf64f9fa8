// Draws the view that Python sends, and sends back what was clicked. No rules live here.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { u: "undo", h: "hint" };

function add(parent, tag, properties = {}, attributes = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function addButton(parent, text, onclick, label = text) {
  const properties = { type: "button", textContent: text, title: label, onclick };
  return add(parent, "button", properties, { "aria-label": label });
}

// A transparent button over each square of the picture, for the mouse, keys and screen readers.
function makeBoard(parent, act) {
  const board = add(parent, "div", { className: "othello-board" });
  const picture = add(board, "div");
  const grid = add(board, "div", { className: "othello-squares" }, {
    role: "group",
    "aria-label": "Board. Arrow keys move, Enter plays, U undoes, H gives a hint.",
  });
  let shown;

  grid.addEventListener("focusin", ({ target }) => {
    for (const square of grid.children) square.tabIndex = square === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = [...grid.children].indexOf(event.target);
    const within = (line) => Math.max(0, Math.min(shown.size - 1, line));
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const row = within(Math.floor(at / shown.size) + down);
      grid.children[row * shown.size + within((at % shown.size) + right)].focus();
    } else if (event.key.toLowerCase() in SHORTCUTS) {
      act(SHORTCUTS[event.key.toLowerCase()]);
    } else return;
    event.preventDefault();
  });

  return (view) => {
    shown = view;
    picture.innerHTML = view.board;
    const whole = picture.firstChild.viewBox.baseVal;
    const felt = picture.querySelector("[data-board]");
    const share = (name, of) => `${(100 * felt.getAttribute(name)) / of}%`;
    Object.assign(grid.style, {
      left: share("x", whole.width),
      top: share("y", whole.height),
      width: share("width", whole.width),
      height: share("height", whole.height),
      gridTemplateColumns: `repeat(${view.size}, 1fr)`,
    });
    if (grid.children.length !== view.squares.length) {
      grid.replaceChildren();
      const first = view.squares.find((square) => square.legal) ?? view.squares[0];
      for (const square of view.squares) {
        const onclick = () => act("play", { square: square.name, ply: shown.ply });
        const tabIndex = square === first ? 0 : -1;
        add(grid, "button", { type: "button", tabIndex, onclick }, { "data-square": square.name });
      }
    }
    view.squares.forEach(({ name, holds, legal }, at) => {
      grid.children[at].setAttribute("aria-label", `${name}, ${legal ? "legal move" : holds}`);
      grid.children[at].classList.toggle("othello-legal", legal);
    });
  };
}

function makeTimeline(parent, act) {
  const row = add(parent, "div", { className: "othello-row" });
  let unanswered = false;
  const seek = (ply) => {
    slider.value = ply;
    unanswered = true;
    act("seek", { ply: slider.valueAsNumber });
  };
  const back = addButton(row, "◀", () => seek(slider.valueAsNumber - 1), "Previous move");
  const slider = add(row, "input", { type: "range", min: 0 }, { "aria-label": "Move" });
  const forward = addButton(row, "▶", () => seek(slider.valueAsNumber + 1), "Next move");
  const counter = add(row, "span", { className: "othello-counter" });
  slider.oninput = () => seek(slider.valueAsNumber);

  const draw = (view) => {
    // While the slider is dragged, answers to earlier steps must not pull it back.
    unanswered &&= view.ply !== slider.valueAsNumber && view.plies === Number(slider.max);
    slider.max = view.plies;
    if (!unanswered) slider.value = view.ply;
    back.setAttribute("aria-disabled", view.ply === 0);
    forward.setAttribute("aria-disabled", view.ply === view.plies);
    counter.textContent = `${view.ply} / ${view.plies}`;
  };
  return { draw, seek };
}

function makeReview(parent, seek) {
  const plot = add(parent, "div", { className: "othello-plot" });
  const mistakes = add(parent, "div", { className: "othello-mistakes" });
  let listed;
  return (view) => {
    plot.innerHTML = view.plot;
    plot.onclick = ({ clientX }) => {
      const { left, width } = plot.querySelector("[data-plot]").getBoundingClientRect();
      seek(Math.round(((clientX - left) / width) * view.plies));
    };
    // Buttons that stay keep the keyboard's focus.
    if (listed === JSON.stringify(view.mistakes)) return;
    listed = JSON.stringify(view.mistakes);
    mistakes.replaceChildren();
    for (const { ply, text } of view.mistakes) addButton(mistakes, text, () => seek(ply));
  };
}

function render({ model, el }) {
  const act = (action, details = {}) => model.send({ do: action, ...details });
  const root = add(el, "div", { className: "othello-widget" }, { "data-lm-suppress-shortcuts": "" });
  // The notebook's own shortcuts would take the arrow keys and Enter.
  root.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());

  const drawBoard = makeBoard(root, act);
  const panel = add(root, "div", { className: "othello-panel" });
  const caption = add(panel, "div", { className: "othello-caption" });
  const controls = add(panel, "div", { className: "othello-row" });
  const button = (text, action) => addButton(controls, text, () => act(action));
  button("New game", "new");
  button("Undo", "undo");
  const [hint, review] = [button("Hint", "hint"), button("Review", "review")];
  const timeline = makeTimeline(panel, act);
  const status = add(panel, "div", { className: "othello-status" }, { role: "status" });
  const error = add(panel, "pre", { className: "othello-error" }, { role: "alert" });
  const drawReview = makeReview(panel, timeline.seek);
  // Last, so that nothing moves under the mouse when these come and go.
  const extras = add(panel, "div", { className: "othello-row" });
  const resume = addButton(extras, "Play from here", () => act("resume"));
  const retry = addButton(extras, "Ask again", () => act("retry"));

  function draw() {
    const view = model.get("_view");
    if (!view.board) return;
    caption.textContent = view.caption;
    status.textContent = view.status;
    error.textContent = view.error;
    hint.setAttribute("aria-pressed", view.hinting);
    review.setAttribute("aria-pressed", view.plot !== "");
    resume.hidden = view.ply === view.plies;
    retry.hidden = !view.error;
    drawBoard(view);
    timeline.draw(view);
    drawReview(view);
  }
  model.on("change:_view", draw);
  draw();
  return () => model.off("change:_view", draw);
}

export default { render };
