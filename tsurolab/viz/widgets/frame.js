// Shows the view that Python wrote, and sends back what the reader does to any element with data-act.

const LOOK_AHEAD = 40;

// Changes `old` in place until it is like `fresh`, so that focus, scrolling and a drag all survive.
function morph(old, fresh, held) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE || old.nodeName !== fresh.nodeName) {
    old.replaceWith(fresh);
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const value = fresh.value;
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  if (old.matches("svg, .tl-log")) return rearrange(old, olds, freshes);
  let tail = null; // children that end both alike stay as they are, so one more in the middle shifts nothing
  while (olds.length !== freshes.length && olds.length && freshes.length && olds.at(-1).isEqualNode(freshes.at(-1))) {
    freshes.pop();
    tail = olds.pop();
  }
  freshes.forEach((child, at) => (at < olds.length ? morph(olds[at], child, held) : old.insertBefore(child, tail)));
  olds.slice(freshes.length).forEach((child) => child.remove());
  if (old.matches("select, input[type=range]") && old !== held) old.value = value;
}

// For a picture or a log, where things come and go at several places at once: each child that stays is left alone.
// A picture's last child holds its controls, and so is changed in place.
function rearrange(parent, olds, freshes) {
  const last = olds.at(-1)?.nodeName === "g" && freshes.at(-1)?.nodeName === "g" ? olds.pop() : null;
  if (last) morph(last, freshes.pop());
  let next = 0;
  for (const child of freshes) {
    const skipped = olds.slice(next, next + LOOK_AHEAD).findIndex((other) => other.isEqualNode(child));
    if (skipped < 0) parent.insertBefore(child, olds[next] ?? last);
    else {
      olds.slice(next, next + skipped).forEach((other) => other.remove());
      next += skipped + 1;
    }
  }
  olds.slice(next).forEach((other) => other.remove());
}

// While the pointer is on a tile that could be laid, the board shows it in place, and where the pawn would stop.
function preview(root, source) {
  const ghost = root.querySelector(".tl-ghost");
  const stop = root.querySelector(".tl-stop");
  if (!ghost || !stop) return;
  ghost.replaceChildren(...(source ? [source.querySelector("svg").cloneNode(true)] : []));
  stop.setAttribute("visibility", source ? "visible" : "hidden");
  if (source) stop.setAttribute("transform", `translate(${source.dataset.stop})`);
  else stop.removeAttribute("transform");
}

// Scrolls a list, and never the notebook, until its current entry shows.
function reveal(entry) {
  const list = entry.closest(".tl-scroll");
  if (!list) return;
  const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top) list.scrollTop += inner.top - outer.top - 4;
  else if (inner.bottom > outer.bottom) list.scrollTop += inner.bottom - outer.bottom + 4;
}

// The server holds a short message back until the one before it, here "busy", is acknowledged (Nagle's algorithm), and
// a browser with nothing to send puts that off for 40 ms. So we send something as soon as the kernel is busy.
function ask(model, message) {
  const status = ({ content }) => content.execution_state === "busy" && model.send({ act: "nothing" });
  // JupyterLab reads handlers from the second argument, and marimo calls it, so it is a function that has them.
  model.send(message, Object.assign(() => {}, { iopub: { status } }));
}

function frame({ model, el }) {
  const root = document.createElement("div");
  root.className = "tl-widget";
  el.append(root);
  // Takes the focus from a control that goes or is disabled. If it left the notebook, the next click would be slow.
  const rest = root.appendChild(Object.assign(document.createElement("span"), { className: "tl-rest", tabIndex: -1 }));
  let view = null;

  let waiting = false; // for the answer to our last message
  let slider = null; // moved again meanwhile; only its latest value matters
  let current = null;
  let timer = null; // until the next event is due

  function send(act, value = "", name = "") {
    waiting = true;
    clearTimeout(timer);
    ask(model, { act, value, name });
  }

  function pointAt(target) {
    preview(root, target.closest("[data-stop]"));
    // One tooltip serves all the spots, as a <title> in each would double the elements.
    root.title = (target.matches(".tl-spot") && target.getAttribute("aria-label")) || "";
  }

  function show() {
    const template = document.createElement("template");
    template.innerHTML = model.get("_html");
    const fresh = template.content.firstChild;
    if (!fresh) return;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    if (view) morph(view, fresh, slider);
    else view = root.appendChild(fresh);
    if (focused && (focused !== document.activeElement || focused.disabled)) rest.focus({ preventScroll: true });
    const entry = root.querySelector("[aria-current]");
    if (entry && entry.dataset.value !== current) requestAnimationFrame(() => reveal(entry));
    current = entry?.dataset.value;
    pointAt(root.querySelector(".tl-spot:hover, [data-stop]:hover") ?? root); // which has changed under the pointer
    waiting = false;
    clearTimeout(timer);
    if (slider) send(slider.dataset.act, slider.value);
    else if (view.hasAttribute("data-more")) {
      const more = () => send("more", view.dataset.revision);
      if (Number(view.dataset.more)) timer = setTimeout(more, Number(view.dataset.more));
      else more();
    }
    slider = null;
  }

  // JupyterLab would pass the focus through the notebook and the cell, and restyle a whole board at each step. It
  // selects the cell anyway when the control takes the focus.
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest("button, canvas, [tabindex]")) event.stopPropagation();
  });
  root.addEventListener("click", ({ target }) => {
    const control = target.closest("[data-act]:not(input, select)");
    if (control) send(control.dataset.act, control.dataset.value);
  });
  root.addEventListener("change", ({ target }) => {
    if (target.matches("select[data-act]")) {
      send(target.dataset.act, target.value, target.name === target.dataset.act ? "" : target.name);
    }
  });
  root.addEventListener("input", ({ target }) => {
    if (!target.matches("input[type=range]")) return;
    if (waiting) slider = target;
    else send(target.dataset.act, target.value);
  });
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape" || (key === "Enter" && event.shiftKey)) return;
    event.stopPropagation(); // or JupyterLab takes Enter and the arrows, and a stray letter as a command for the cell
    const arrow = key.startsWith("Arrow") && !target.matches("input") && root.querySelector(`[data-key=${key}]`);
    if (key === "Enter" && target.matches("input[type=text]")) {
      if (target.value.trim()) send(target.dataset.act, target.value);
      target.value = "";
    } else if ((key === "Enter" || key === " ") && target.matches(".tl-spot")) {
      send(target.dataset.act, target.dataset.value);
    } else if (arrow) {
      arrow.click();
    } else return;
    event.preventDefault();
  });
  for (const name of ["pointerover", "focusin"]) root.addEventListener(name, ({ target }) => pointAt(target));
  root.addEventListener("pointerleave", () => pointAt(root));

  model.on("change:_html", show);
  show();
  return () => (clearTimeout(timer), model.off("change:_html", show));
}
