// Draws the view that Python sends, and sends back what was clicked. No rules live here.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { u: "undo", h: "hint" };
const KEYS = "On the board: arrow keys move, Enter plays, U undoes, H gives a hint.";
const OWN_KEYS = [...Object.keys({ ...ARROWS, ...SHORTCUTS }), "Enter", " ", "Home", "End"];
const PATIENCE_MS = 4000;
const SILENT = "Python has not answered. If it is not busy, this board is dead: run its cell again.";
const DEAD = "This board is dead, as its kernel has stopped. Run its cell again for a new one.";
const BEHIND = `If you save now, the notebook will lack the latest moves: since the page was reloaded, its
picture of this game has stood still. To save the game as it stands, run a cell that ends with this
widget's name. The moves are`;
const LOOK_MS = 1500;

function add(parent, tag, properties = {}, attributes = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function addButton(parent, text, onclick, label = text) {
  const properties = { type: "button", textContent: text, title: label };
  const button = add(parent, "button", properties, { "aria-label": label });
  button.onclick = (event) => button.getAttribute("aria-disabled") === "true" || onclick(event);
  return button;
}

// A button that does not apply is only dimmed, so it keeps its place and the keyboard's focus.
const enable = (button, applies) => button.setAttribute("aria-disabled", !applies);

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
  const row = add(parent, "div", { className: "othello-timeline" });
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
    enable(back, view.ply > 0);
    enable(forward, view.ply < view.plies);
    counter.textContent = `${view.ply} / ${view.plies}`;
  };
}

// Calls `fill` only when the items change. The keyboard's focus stays in the list, or next to it.
function makeList(element, fill) {
  let listed;
  return (items) => {
    if (listed === JSON.stringify(items)) return;
    listed = JSON.stringify(items);
    const hadFocus = element.contains(element.getRootNode().activeElement);
    element.replaceChildren();
    items.forEach((item, number) => fill(element, item, number));
    if (hadFocus) (element.querySelector("button") ?? element.closest("[tabindex], select")).focus();
  };
}

function makeReview(parent, act) {
  const box = add(parent, "div", { className: "othello-review", tabIndex: -1 });
  const waiting = add(box, "div", { className: "othello-note" });
  const plot = add(box, "div", { className: "othello-plot" });
  const drawMistakes = makeList(
    add(box, "div", { className: "othello-mistakes" }),
    (list, { ply, text }) => addButton(list, text, () => act("mistake", { ply })),
  );
  return (view) => {
    box.hidden = !view.reviewing;
    waiting.textContent = view.plot ? "" : "Reviewing the game...";
    plot.innerHTML = view.plot;
    plot.onclick = ({ clientX, target }) => {
      const dot = target.closest("[data-ply]");
      if (dot) return act("mistake", { ply: Number(dot.dataset.ply) });
      const { left, width } = plot.querySelector("[data-plot]").getBoundingClientRect();
      act("plot", { ply: Math.round(((clientX - left) / width) * view.reviewed) });
    };
    drawMistakes(view.mistakes);
  };
}

function makeVariations(parent, act) {
  const box = add(parent, "div", { className: "othello-variations" });
  const title = add(box, "div", { className: "othello-variation" });
  const row = add(box, "div", { className: "othello-row" });
  const buttons = [
    addButton(row, "Back to the game", () => act("leave")),
    addButton(row, "Make it the game", () => act("adopt")),
  ];
  const kept = add(box, "div", { className: "othello-lines" });
  const choice = add(kept, "select", {}, { "aria-label": "Kept lines" });
  const open = addButton(kept, "Open", () => act("line", { number: choice.selectedIndex }), "Open the kept line");
  const drawLines = makeList(choice, (list, textContent) => add(list, "option", { textContent }));
  return (view) => {
    title.textContent = title.title = view.variation || "No variation is on show.";
    for (const button of buttons) enable(button, view.variation);
    enable(open, view.lines.length);
    drawLines(view.lines.length ? view.lines.map((line) => `Kept line ${line}`) : ["No kept lines"]);
  };
}

function makeExplorer(parent, act) {
  const box = add(parent, "div", { className: "othello-explorer", tabIndex: -1 });
  const opening = add(box, "div", { className: "othello-opening" });
  const table = add(box, "table", { className: "othello-played" });
  // The rows stay from one position to the next, so that no quick click is lost.
  const addRow = (number, columns) => {
    const row = add(table, "tr");
    for (let column = 0; column < columns; column++) add(row, number ? "td" : "th");
    if (number) addButton(row.firstChild, "", () => act("row", { number: number - 1 }));
  };
  return (view) => {
    box.hidden = !view.opening;
    opening.textContent = opening.title = view.opening;
    const hadFocus = table.contains(table.getRootNode().activeElement);
    while (table.children.length > view.played.length) table.lastChild.remove();
    view.played.forEach(([move, ...figures], number) => {
      if (number === table.children.length) addRow(number, 1 + figures.length);
      const [first, ...cells] = table.children[number].children;
      figures.forEach((figure, column) => (cells[column].textContent = figure));
      const button = first.querySelector("button");
      (button ?? first).textContent = move;
      button?.setAttribute("aria-label", (button.title = `Play ${move}`));
      if (button) enable(button, move !== "pass");
    });
    if (hadFocus && !table.contains(table.getRootNode().activeElement)) box.focus();
  };
}

// A page that is reloaded no longer passes Python's updates on to the picture that gets saved.
function watchPicture(model, warning) {
  let looksBehind = 0;
  return setInterval(() => {
    const { name, moves } = model.get("_view");
    const pictures = [...document.getElementsByClassName(`othello-still-${name}`)];
    const isBehind = pictures.length && !pictures.some((one) => one.classList.contains(model.get("_stamp")));
    // At one look, an update may still be on its way.
    looksBehind = isBehind ? looksBehind + 1 : 0;
    const text = looksBehind > 1 ? `${BEHIND} ${moves}.` : "";
    if (warning.textContent !== text) warning.textContent = text;
  }, LOOK_MS);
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

// The notebook's own shortcuts would take the keys that the board uses. It keeps all the others.
function keepOwnKeys(root) {
  const isOwn = (event) =>
    !(event.ctrlKey || event.metaKey || event.altKey) &&
    (event.key.toLowerCase() in SHORTCUTS || (OWN_KEYS.includes(event.key) && !event.shiftKey));
  // Jupyter hears a key before the board does, and leaves it alone if its target has this attribute.
  const claim = (event) => {
    const [target] = event.composedPath();
    if (target instanceof Element && root.contains(target)) {
      target.toggleAttribute("data-lm-suppress-shortcuts", isOwn(event));
    }
  };
  window.addEventListener("keydown", claim, true);
  root.addEventListener("keydown", (event) => isOwn(event) && event.stopPropagation());
  return () => window.removeEventListener("keydown", claim, true);
}

function makeDrill(parent, act) {
  const box = add(parent, "div", { className: "othello-drill" });
  const words = add(box, "div", { className: "othello-question" }, { "aria-live": "polite" });
  const row = add(box, "div", { className: "othello-row" });
  const source = addButton(row, "Its game", () => act("source"));
  const next = addButton(row, "Next puzzle", () => act("next"));
  return ({ drill }) => {
    box.hidden = !drill;
    if (!drill) return;
    words.textContent = drill.text;
    box.dataset.verdict = drill.verdict;
    source.setAttribute("aria-pressed", drill.in_source);
    enable(source, drill.has_source || drill.in_source);
    enable(next, !drill.over);
  };
}

function render({ model, el }) {
  const root = add(el, "div", { className: "othello-widget" });
  const releaseKeys = keepOwnKeys(root);

  const act = (action, details) => link.act(action, details);
  const drawBoard = makeBoard(root, act);
  // No control may move when another appears. So all that stands above one has a fixed height, and
  // the texts that come and go are below everything.
  const panel = add(root, "div", { className: "othello-panel" });
  const notes = add(root, "div", { className: "othello-notes" });
  const text = (parent, name, attributes = {}, tag = "div") => {
    const element = add(parent, tag, { className: `othello-${name}` }, attributes);
    return (view) => (element.textContent = element.title = view[name]);
  };

  const parts = [drawBoard, makeDrill(panel, act), text(panel, "caption"), text(panel, "players")];
  const controls = add(panel, "div", { className: "othello-controls" });
  const button = (label, action) => addButton(controls, label, () => act(action));
  const plain = [button("New game", "new"), button("Undo", "undo")];
  const hint = button("Hint", "hint");
  const review = button("Review", "review");
  const resume = button("Play from here", "resume");
  const retry = button("Ask again", "retry");
  parts.push(makeTimeline(panel, act), text(panel, "status", { role: "status" }));
  parts.push(makeVariations(panel, act), makeExplorer(panel, act), makeReview(panel, act));

  const notice = add(notes, "div", { className: "othello-link" }, { "aria-live": "polite" });
  const unsaved = add(notes, "div", { className: "othello-unsaved" }, { "aria-live": "polite" });
  parts.push(text(notes, "error", { role: "alert" }, "pre"), text(notes, "printed", {}, "pre"));
  parts.push(text(notes, "observer_error", { role: "alert" }, "pre"));
  add(notes, "div", { className: "othello-note", textContent: KEYS });

  function draw() {
    const view = model.get("_view");
    if (!view.board) return;
    // The picture that stands in for this widget hides itself when it sees this name.
    root.classList.add(`othello-widget-${view.name}`);
    root.classList.toggle("othello-in-variation", view.variation !== "");
    hint.setAttribute("aria-pressed", view.hinting);
    review.setAttribute("aria-pressed", view.reviewing);
    for (const one of [...plain, hint, review]) enable(one, !view.drill?.asking);
    enable(resume, !view.live);
    enable(retry, view.error);
    for (const part of parts) part(view);
    // News ends with the state of the game, and a hint begins with the best move.
    const status = panel.querySelector(".othello-status");
    status.scrollTop = view.hinting ? 0 : status.scrollHeight;
    const seen = JSON.stringify([view.moves, view.ply, view.variation, view.drill?.text]);
    if (seen !== model.get("_seen") && !root.classList.contains("othello-dead")) {
      model.set("_seen", seen);
      model.save_changes();
    }
  }
  const link = makeLink(model, root, notice);
  const watch = watchPicture(model, unsaved);
  model.on("change:_view", draw);
  draw();
  act("refresh");
  return () => {
    model.off("change:_view", draw);
    clearInterval(watch);
    releaseKeys();
    link.close();
  };
}

export default { render };
