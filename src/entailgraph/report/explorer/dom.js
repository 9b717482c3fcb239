// Builds elements. Strings become text nodes, so nothing that a customer wrote is parsed as markup.

function filled(element, classes, parts) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const [first] = parts;
  const attributes = first?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(parts));
  return element;
}

const present = (parts) => [parts].flat(Infinity).filter((part) => part || part === 0);

/** h("a.button", {href}, "text", child, [children]). Absent parts are left out. */
function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), classes, parts);
}

function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

const fill = (element, ...parts) => element.replaceChildren(...present(parts));
const byId = (id) => document.getElementById(id);
const button = (label, onclick, style = "") => h(`button${style}`, { type: "button", onclick }, label);
/** For a button that stands many times on a page. `name` tells a screen reader which it is. */
const namedButton = (label, name, onclick) => h("button.plain", { type: "button", "aria-label": name, onclick }, label);
const keyList = (keys) => h("dl", keys.map(([key, effect]) => [h("dt", h("kbd", key)), h("dd", effect)]));
const focusHeading = () => document.querySelector("h1").focus({ preventScroll: true });
const empty = (text) => h("p.empty", text);
const note = (...parts) => h("p.note", ...parts);

const number = (value) => value.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function signed(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return (Number(size) ? (value < 0 ? "−" : "+") : "") + size;
}

/** With more places where `digits` would leave fewer than two that tell. */
function signedSmall(value, digits) {
  const needed = Math.abs(value) < 1e-9 ? 0 : 1 - Math.floor(Math.log10(Math.abs(value)));
  return signed(value, Math.min(5, Math.max(digits, needed)));
}

function percent(share, digits = 1) {
  const least = 10 ** -digits;
  return share > 0 && share * 100 < least / 2 ? `<${least}%` : `${(share * 100).toFixed(digits)}%`;
}

function day(date, parts = { day: "numeric", month: "short", year: "numeric" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

function heading(title, subtitle, ...actions) {
  return h("div.heading",
    h("div", h("h1", { tabindex: -1 }, title), subtitle && h("p.subtitle", subtitle)),
    h("div.actions", actions));
}

function card(title, aside, ...body) {
  return h("section.card", { "aria-label": title },
    h("div.card-head", h("h2", title), aside && h("div.aside", aside)), body);
}

function figure(label, value, detail, href) {
  return h(href ? "a.figure" : "div.figure", { href },
    h("span.label", label), h("strong", value), h("span.detail", detail));
}

const columns = (wide, narrow) => h("div.columns", h("div.stack", wide), h("div.stack", narrow));

/** Each column is [title, style, cell(item)]. */
function table(items, size, specification) {
  const shown = specification.filter(Boolean);
  const body = h("tbody");
  h("table", h("thead", h("tr", shown.map(([title, style]) => h(`th.${style}`, title)))), body);
  const row = (item) => h("tr", shown.map(([, style, cell]) => h(`td.${style}`, cell(item))));
  const [whole, footer] = paged(items, size, row, body);
  return [h("div.scroll", whole), footer];
}

/** A modal form. It stays open, and shows the error, if `submit` throws. */
function dialog(title, body, action, submit) {
  const problem = h("p.problem", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await submit(new FormData(event.target));
      box.close();
    } catch (error) {
      problem.textContent = error.message;
    }
  }
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("form", { onsubmit }, h("h2", title), body, problem,
      h("div.actions",
        button(action ? "Cancel" : "Close", () => box.close()),
        action && h("button.primary", action))));
  document.body.append(box);
  box.showModal();
  return box;
}

function choice(type, name, value, label, detail, checked = false) {
  return h("label.choice",
    h("input", { type, name, value, checked }), h("span", label), h("span.muted", detail));
}
