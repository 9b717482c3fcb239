// Where the reader was on each page of the history, so that Back returns there.

const places = new Map();
const focusable = () => [...document.querySelectorAll("main a.item, main a.node")];

/** The place of the history's current entry. `lengths` says how far each list was drawn. */
function enterPlace() {
  if (state.place) state.place.focus = focusable().indexOf(document.activeElement);
  const isKnown = places.has(history.state);
  if (!isKnown) {
    history.replaceState(`${performance.timeOrigin} ${places.size}`, "");
    places.set(history.state, { scroll: 0, focus: -1, lengths: [] });
  }
  state.place = Object.assign(places.get(history.state), { lists: 0 });
  return isKnown;
}

/** Draws only the first items into `holder`, and more on request, so that long lists stay quick. */
function paged(items, size, draw, holder = h("div")) {
  const { lengths } = state.place;
  const list = state.place.lists++;
  let shown = 0;
  const status = h("span");
  const more = (label, count) => button(label, () => {
    const last = holder.lastElementChild;
    extend(count);
    lengths[list] = shown;
    last.nextElementSibling.querySelector("a, input, button")?.focus({ preventScroll: true });
  });
  const step = Math.max(size, 25);
  const footer = h("div.more", status,
    h("div.actions", items.length > size + step && more("Show more", step), more("Show all", Infinity)));
  function extend(count) {
    for (const item of items.slice(shown, shown + count)) holder.append(draw(item));
    shown = Math.min(items.length, shown + count);
    status.textContent = `${number(shown)} of ${number(items.length)}`;
    footer.hidden = shown === items.length;
  }
  extend(Math.max(size, lengths[list] ?? 0));
  return [holder.closest("table") ?? holder, footer];
}

/** Scrolls a holder sideways until `part` is in its middle. */
function centreIn(holder, part) {
  const [outer, inner] = [holder, part].map((one) => one.getBoundingClientRect());
  holder.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
}
