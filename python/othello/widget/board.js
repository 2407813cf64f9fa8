// Draws the view that Python sends, and sends back what was clicked. No rules live here.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { u: "undo", h: "hint" };
const KEYS = "On the board: arrow keys move, Enter plays, U undoes, H gives a hint.";
const PATIENCE_MS = 4000;
const SILENT = "Python has not answered. If it is not busy, this board is dead: run its cell again.";
const DEAD = "This board is dead, as its kernel has stopped. Run its cell again for a new one.";

function add(parent, tag, properties = {}, attributes = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // Notebook 7 takes its shortcuts first, unless the focused element itself says otherwise.
  if (tag === "button" || tag === "input") element.setAttribute("data-lm-suppress-shortcuts", "");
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
    "aria-label": KEYS,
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
  let shownPly;
  const seek = (ply) => {
    slider.value = ply;
    unanswered = slider.valueAsNumber !== shownPly;
    act("seek", { ply: slider.valueAsNumber });
  };
  const back = addButton(row, "◀", () => seek(slider.valueAsNumber - 1), "Previous move");
  const slider = add(row, "input", { type: "range", min: 0 }, { "aria-label": "Move" });
  const forward = addButton(row, "▶", () => seek(slider.valueAsNumber + 1), "Next move");
  const counter = add(row, "span", { className: "othello-counter" });
  slider.oninput = () => seek(slider.valueAsNumber);

  return (view) => {
    // While the slider is dragged, answers to earlier steps must not pull it back.
    unanswered &&= view.ply !== slider.valueAsNumber && view.plies === Number(slider.max);
    shownPly = view.ply;
    slider.max = view.plies;
    if (!unanswered) slider.value = view.ply;
    back.setAttribute("aria-disabled", view.ply === 0);
    forward.setAttribute("aria-disabled", view.ply === view.plies);
    counter.textContent = `${view.ply} / ${view.plies}`;
  };
}

// Calls `fill` only when the items change, since buttons that stay keep the keyboard's focus.
function makeList(element, fill) {
  let listed;
  return (items) => {
    if (listed === JSON.stringify(items)) return;
    listed = JSON.stringify(items);
    element.replaceChildren();
    items.forEach((item, number) => fill(element, item, number));
  };
}

function makeReview(parent, act) {
  const waiting = add(parent, "div", { className: "othello-note" });
  const plot = add(parent, "div", { className: "othello-plot" });
  const drawMistakes = makeList(
    add(parent, "div", { className: "othello-mistakes" }),
    (list, { ply, text }) => addButton(list, text, () => act("mistake", { ply })),
  );
  return (view) => {
    waiting.textContent = view.reviewing && !view.plot ? "Reviewing the game..." : "";
    plot.innerHTML = view.plot;
    plot.onclick = ({ clientX }) => {
      const { left, width } = plot.querySelector("[data-plot]").getBoundingClientRect();
      act("plot", { ply: Math.round(((clientX - left) / width) * view.reviewed) });
    };
    drawMistakes(view.mistakes);
  };
}

function makeVariations(parent, act) {
  const box = add(parent, "div", { className: "othello-variation" });
  const title = add(box, "div");
  const row = add(box, "div", { className: "othello-row" });
  addButton(row, "Back to the game", () => act("leave"));
  addButton(row, "Make it the game", () => act("adopt"));
  const drawLines = makeList(
    add(parent, "div", { className: "othello-lines" }),
    (list, text, number) => addButton(list, `Kept, ${text}`, () => act("line", { number })),
  );
  return (view) => {
    box.hidden = !view.variation;
    title.textContent = view.variation;
    drawLines(view.lines);
  };
}

function makeExplorer(parent, act) {
  const opening = add(parent, "div", { className: "othello-opening" });
  let ply;
  const drawRows = makeList(
    add(parent, "table", { className: "othello-played" }),
    (table, cells, number) => {
      const row = add(table, "tr");
      const [first] = cells.map((textContent) => add(row, number ? "td" : "th", { textContent }));
      const square = cells[0];
      if (number === 0 || square === "pass") return;
      first.replaceChildren();
      addButton(first, square, () => act("play", { square, ply }), `Play ${square}`);
    },
  );
  return (view) => {
    ply = view.ply;
    opening.textContent = view.opening;
    drawRows(view.played);
  };
}

// Sends actions, and says so when Python is gone. Silence may also mean that it is only busy.
function makeLink(model, root, notice) {
  let timer = null;
  const say = (text) => {
    clearTimeout(timer);
    timer = null;
    notice.textContent = text;
    root.classList.toggle("othello-dead", text === DEAD);
  };
  const act = (action, details = {}) => {
    if (notice.textContent !== DEAD) timer ??= setTimeout(() => say(SILENT), PATIENCE_MS);
    model.send({ do: action, ...details });
  };
  const listeners = Object.entries({
    "msg:custom": (message) => (message.is === "reviewed" ? act("refresh") : say("")),
    "comm:close": () => say(DEAD),
    comm_live_update: () => {
      say(DEAD);
      act("refresh"); // If the connection is back, the answer clears the notice.
    },
  });
  for (const [event, listener] of listeners) model.on(event, listener);
  const close = () => {
    clearTimeout(timer);
    for (const [event, listener] of listeners) model.off(event, listener);
  };
  return { act, close };
}

function render({ model, el }) {
  const root = add(el, "div", { className: "othello-widget" }, { "data-lm-suppress-shortcuts": "" });
  // The notebook's own shortcuts would take the arrow keys and Enter.
  root.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());

  const act = (action, details) => link.act(action, details);
  const drawBoard = makeBoard(root, act);
  const panel = add(root, "div", { className: "othello-panel" });
  const text = (name, attributes = {}, tag = "div") => {
    const element = add(panel, tag, { className: `othello-${name}` }, attributes);
    return (view) => (element.textContent = view[name]);
  };
  const button = (row, label, action) => addButton(row, label, () => act(action));

  const parts = [drawBoard, text("caption"), text("players")];
  const controls = add(panel, "div", { className: "othello-row" });
  button(controls, "New game", "new");
  button(controls, "Undo", "undo");
  const hint = button(controls, "Hint", "hint");
  const review = button(controls, "Review", "review");
  const resume = button(controls, "Play from here", "resume");
  parts.push(makeTimeline(panel, act), text("status", { role: "status" }));
  // What comes and goes is below, so that the controls do not move under the mouse.
  const notice = add(panel, "div", { className: "othello-link" }, { "aria-live": "polite" });
  parts.push(text("error", { role: "alert" }, "pre"));
  const failed = add(panel, "div", { className: "othello-row" });
  button(failed, "Ask again", "retry");
  parts.push(text("printed", {}, "pre"), text("observer_error", { role: "alert" }, "pre"));
  parts.push(makeReview(panel, act), makeVariations(panel, act), makeExplorer(panel, act));
  add(panel, "div", { className: "othello-note", textContent: KEYS });

  function draw() {
    const view = model.get("_view");
    if (!view.board) return;
    // The picture that stands in for this widget hides itself when it sees this name.
    root.classList.add(`othello-widget-${view.name}`);
    root.classList.toggle("othello-in-variation", view.variation !== "");
    hint.setAttribute("aria-pressed", view.hinting);
    review.setAttribute("aria-pressed", view.reviewing);
    resume.hidden = view.live;
    failed.hidden = !view.error;
    for (const part of parts) part(view);
  }
  const link = makeLink(model, root, notice);
  model.on("change:_view", draw);
  draw();
  act("refresh");
  return () => {
    model.off("change:_view", draw);
    link.close();
  };
}

export default { render };
