// Ranked tables of themes, statements and topics, and the cards that describe one of them.

const KINDS = { complaint: "Complaints and requests", praise: "Praise", remark: "Other remarks" };
const KIND_NAMES = { complaint: "Complaint", praise: "Praise", remark: "Remark", topic: "Topic" };

const kindBadge = (item) => h(`span.badge.kind.${item.kind}`, KIND_NAMES[item.kind]);
const ofKind = (nodes, kind) => nodes.filter((node) => node.kind === kind);
const themesFirst = (nodes) => [...nodes.filter((node) => node.isTheme), ...nodes.filter((node) => !node.isTheme)];
const outOf = (share) => h("div.muted", `${number(share.count)} of ${number(share.total)}`);

/** An item's name in a table. Its link keeps the filters that its figures were taken under. */
function named(scope, item, marks, { href = addressOf(item, scope.filters), isPlaced = false, isBrief = false } = {}) {
  const themes = item.parents && !item.isTheme && !isPlaced ? nearestThemes(item) : [];
  return [
    h("a.item", { href }, item.label), badges(scope.data, item), marks,
    themes.length > 0 && h("div.muted", `Counted among the interactions of ${themes.map((one) => `“${one.label}”`).join(" and ")}`),
    item.isTheme && !isBrief && checkLine(scope, item),
  ];
}

/** A line of the more specific statements that say most about an item. */
function particulars(scope, item) {
  const parts = item.top ? [] : below(item).slice(1);
  const smaller = parts.filter((node) => scope.count(node) < scope.count(item) || scope.count(item) === 1);
  const shown = item.top?.slice(0, 2) ?? telling(scope, smaller, 2, parts.filter((node) => node.isTheme));
  const href = (node) => (item.top ? address(`statement/${node.id}`, { topic: item.id }) : addressOf(node, scope.filters));
  return shown.length > 0 && h("div.particulars", shown.map((node) => (
    h("a", { href: href(node), tabindex: -1, title: node.label }, h("span", node.label), !item.top && h("b", number(scope.count(node)))))));
}

/** `detail` is "brief" for counts alone, or "full" for particulars, trend and rating too. `items`
    is a list, or a Map to the depth at which each is nested. */
function ranking(scope, items, { size = 10, detail = "plain", showKind = false, extra = [] } = {}) {
  const listed = items instanceof Map ? [...items.keys()] : items;
  if (!listed.length) return empty(scope.isFiltered ? "None among the interactions that match the filters." : "None.");
  const most = largest(listed.map((item) => scope.count(item)));
  const isFull = detail === "full";
  const isPlaced = state.route.view === "statement";
  const name = (item) => {
    const depth = items.get?.(item);
    return h(depth ? "div.nested" : "div", { style: { marginLeft: `${depth ? 16 * depth - 12 : 0}px` } },
      named(scope, item, showKind && kindBadge(item), { isPlaced }), isFull && particulars(scope, item));
  };
  const title = listed[0].view === "topic" ? "Topic" : listed.every((item) => item.isTheme) ? "Theme" : "Statement";
  return table(listed, size, [
    [title, "name", name],
    detail !== "brief" && ["", "chart", (item) => bar(ratio(scope.count(item), most), item.kind)],
    ["Count", "count", (item) => number(scope.count(item))],
    ["Share", "numeric", (item) => percent(scope.share(item))],
    isFull && scope.calendar().hasTrend && ["Trend", "chart", (item) => sparkline(scope, item)],
    isFull && scope.data.hasRatings
      && ["Rating", "numeric", (item) => scope.ratings().of(item)?.value.toFixed(1) ?? "–"],
    ...extra,
  ]);
}

function changeFigure(scope, item) {
  const tested = scope.changes().find((one) => one.item === item);
  const { before, after } = tested ?? scope.calendar().change(item);
  const caveat = !tested ? "; not tested" : tested.evidence === "none" ? ": no clear change" : "";
  return figure(`Since ${day(scope.calendar().since)}`,
    [percent(after.value), trendVerdict(tested)], `${percent(before.value)} before${caveat}`);
}

function itemFigures(scope, item) {
  const share = proportion(scope.count(item), scope.total);
  const rating = scope.ratings().of(item);
  return h("div.figures",
    figure("Interactions", number(share.count), `of ${scope.stated}${item.byModel ? "; model-reviewed" : estimateOf(scope, item) ? "" : "; unchecked"}`),
    checkFigure(scope, item),
    figure("Share", percent(share.value), `95% interval ${interval(share)}`),
    scope.calendar().hasTrend && changeFigure(scope, item),
    rating && figure(`Mean rating (${scope.ratings().best} is best)`, rating.value.toFixed(1),
      `${rating.low.toFixed(1)}–${rating.high.toFixed(1)} from ${number(rating.count)} rated; `
      + `${scope.ratings().overall.value.toFixed(1)} overall`));
}

function trendCard(scope, item) {
  const { hasTrend, period, undated } = scope.calendar();
  const mix = scope.changes().find((one) => one.item === item)?.mix;
  return hasTrend && card("Trend", `Share by ${period.name}, with 95% interval`,
    trendChart(scope, item),
    mix && note(mixNote(mix)),
    undated > 0 && note(`${plural(undated, "interaction")} without a date left out.`));
}

/** The dimension that the address names, or else the first that makes a readable comparison. */
function chosenDimension(usable, label = "Compare by") {
  const dimension = usable.find((one) => one.key === state.route.options.get("by"))
    ?? usable.find((one) => one.size <= MOST_GROUPS) ?? usable.at(-1);
  const onchange = (event) => go(hereWith({ by: event.target.value }));
  const picker = h("select", { id: "compare-by", "aria-label": label, onchange },
    usable.map((one) => h("option", { value: one.key, selected: one === dimension }, one.name)));
  return { dimension, picker };
}

function groupsCard(scope, item) {
  // Where topics come from a column, that column would only repeat the topic.
  const isOwn = (one) => item.top && isOneToOne(scope.rows, one.codes, scope.data.dimensions.at(-1).codes);
  const { dimension, picker } = chosenDimension(scope.comparable().filter((one) => !isOwn(one)));
  if (!dimension) return null;
  const { groups, rest } = comparedGroups(scope, dimension);
  const tested = item.isTheme && scope.comparison(dimension, item.kind).get(item);
  const shares = tested || sharesByGroup(scope, item, dimension, groups);
  const most = largest(shares.map((share) => share.high));
  const name = (share) => [
    h("a", { href: hereWith({ [dimension.key]: share.group.value }) }, share.group.label),
    tested && verdict(share, "Higher", "Lower"),
    outOf(share),
  ];
  return card("Who says it", picker,
    table(shares, MOST_GROUPS, [
      ["Group", "name", name],
      ["", "chart", (share) => range(share, 0, most, scope.share(item), item.kind)],
      ["Share", "numeric", (share) => [h("b", percent(share.value)), h("div.muted", interval(share))]],
    ]),
    note(`The share of each group that says it, with its 95% interval. The tick is everyone's.${rest}`,
      !item.isTheme && " Only themes are tested for differences."));
}
