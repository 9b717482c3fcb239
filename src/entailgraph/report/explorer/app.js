// The frame around the views: navigation, the search box and the keyboard.

const SECTIONS = [
  { view: "overview", title: "Overview", icon: "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z" },
  { view: "statements", title: "Themes", icon: "M4 6h16M4 12h11M4 18h6" },
  { view: "topics", title: "Topics", icon: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5" },
  { view: "trends", title: "Trends", icon: "M3 17l6-6 4 4 8-8M15 7h6v6" },
  { view: "groups", title: "Groups", icon: "M9 11a3.5 3.5 0 1 0-.01 0M3 20a6 6 0 0 1 12 0M16 4.5a3.5 3.5 0 0 1 0 6M18 15a6 6 0 0 1 3 5" },
  { view: "ratings", title: "Ratings", icon: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.2-5.6-3-5.6 3 1.2-6.2L3 9.6l6.3-.8z" },
  { view: "coverage", title: "Coverage", icon: "M12 21a9 9 0 1 0-.01 0M8 12l3 3 5-6" },
  { view: "count", title: "Count", icon: "M10 4L8 20M16 4l-2 16M4 9h16M4 15h16", needsServer: true },
  { view: "review", title: "Review", icon: "M4 6l2 2 3-4M13 6h7M4 15l2 2 3-4M13 15h7", needsServer: true },
  { view: "corrections", title: "Corrections", icon: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3", needsServer: true },
];
const VIEWS = new Map(Object.entries({
  overview: overviewView, statements: statementsView, statement: statementView, topics: topicsView,
  topic: topicView, trends: trendsView, groups: groupsView, ratings: ratingsView, coverage: coverageView,
  interaction: interactionView, search: searchView, count: countView, review: reviewView,
  corrections: correctionsView,
}));
const KEYS = [
  ["/", "Search"], ["f", "Filter"], ["j  k", "Next and previous statement or quote"], ["Enter", "Open it"],
  ["1 – 9, 0", "Go to a section"], ["Esc", "Close a dialog, or leave the search box"], ["?", "This list"],
];

const state = {};
const searchBox = byId("search").elements.q;
const sections = () => SECTIONS.filter((section) => state.data.editing || !section.needsServer);

function load(payload) {
  Object.assign(state, { data: new Data(payload), scope: null, counts: new Map() });
}

function currentView({ data, scope, route }) {
  if (!data.editing && SECTIONS.some((one) => one.view === route.view && one.needsServer)) {
    return missing("This report is read-only. To count, review or correct, open the project with `entailgraph explore`.");
  }
  return VIEWS.get(route.view)?.(scope, route) ?? missing("There is no such page.");
}

function render() {
  const [previous, route] = [state.route, currentRoute()];
  const { data } = state;
  state.route = route;
  if (!state.scope || `${route.filters}` !== `${previous.filters}`) state.scope = new Scope(data, route.filters);
  const focused = document.activeElement;
  const wasVisited = enterPlace();
  const { scope, place } = state;
  fill(byId("sections"), sections().map(({ view, title, icon }) => h("a",
    { id: `to-${view}`, href: address(view), "aria-current": [route.view, `${route.view}s`].includes(view) && "page" },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })), title)));
  fill(byId("filters"), filterBar(data));
  fill(byId("view"), ignoredNotice(scope), checkNotice(scope), currentView(state));
  document.title = `${document.querySelector("h1").firstChild.textContent} · ${data.title}`;
  for (const part of document.querySelectorAll("nav [aria-current], .centre")) centreIn(part.closest("nav, .scroll"), part);
  const isSamePage = previous?.view === route.view && previous.id === route.id && previous.options.get("id") === route.options.get("id");
  if (wasVisited || !isSamePage) scrollTo(0, place.scroll);
  place.scroll = scrollY;
  if (focused === searchBox && route.view === "search" && !wasVisited) return;
  searchBox.value = route.view === "search" ? route.options.get("q") : "";
  const next = focusable()[place.focus] || (isSamePage && focused !== searchBox && byId(focused.id))
    || document.querySelector("main [autofocus]") || document.querySelector("h1");
  next.focus({ preventScroll: true });
}

/** Typing replaces the search in the history, so that Back leaves it in one step. */
function search() {
  const target = address("search", { q: searchBox.value });
  history[state.route.view === "search" ? "replaceState" : "pushState"](null, "", target);
  render();
}

function step(direction) {
  const items = focusable();
  const at = items.indexOf(document.activeElement);
  items[at < 0 ? 0 : at + direction]?.focus();
}

function keysDialog() {
  dialog("Keyboard", keyList(KEYS));
}

/** The Review page's own keys come first. A link or a button keeps its Enter. */
function reviewAction(event) {
  const isTaken = event.key === "Enter" && event.target.matches("a, button");
  const action = state.route.view === "review" && !isTaken && review.keys[event.key];
  // A held key would confirm rows that nobody has read.
  return action && (event.repeat ? () => {} : action);
}

function onKey(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const section = sections()["1234567890".indexOf(event.key)];
  const action = reviewAction(event) || (section && (() => go(address(section.view)))) || {
    "/": () => (searchBox.focus(), searchBox.select()),
    f: () => filterDialog(state.data),
    j: () => step(1),
    k: () => step(-1),
    "?": keysDialog,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  load(JSON.parse(byId("payload").textContent));
  byId("payload").remove();
  const { editing, isMasked } = state.data;
  fill(byId("tools"), editing ? button("Share", shareDialog, ".primary") : h("span.badge", "Read-only report"));
  fill(byId("about"),
    isMasked && h("p", "Names, addresses and phone, card and account numbers are masked."),
    button("Keyboard shortcuts", keysDialog, ".plain"));
  let typing;
  searchBox.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, 150);
  });
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(typing);
    search();
    focusHeading();
  });
  searchBox.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    focusHeading();
  });
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => (state.place.scroll = scrollY));
  addEventListener("hashchange", () => {
    clearTimeout(typing);
    for (const box of document.querySelectorAll("dialog:not(.waiting)")) box.close();
    render();
  });
  addEventListener("keydown", onKey);
  render();
}

start();
