// Ranked tables of statements and topics, and the cards that describe one of them.

const KINDS = { complaint: "Complaints and requests", praise: "Praise", remark: "Other remarks" };
const KIND_NAMES = { complaint: "Complaint", praise: "Praise", remark: "Remark", topic: "Topic" };

const link = (item) => h("a.item", { href: addressOf(item) }, item.label);
const kindBadge = (item) => h(`span.badge.kind.${item.kind}`, KIND_NAMES[item.kind]);
const ofKind = (nodes, kind) => nodes.filter((node) => node.kind === kind);

/** A line of the more specific statements that say most about an item. */
function particulars(scope, item) {
  const nodes = item.top ?? below(item).slice(1);
  const isPart = (node) => node.label !== item.label && (item.top || scope.count(node) < scope.count(item));
  const shown = item.top ? nodes.filter(isPart).slice(0, 2) : telling(scope, nodes.filter(isPart), 2);
  return shown.length > 0 && h("div.particulars", shown.map((node) => (
    h("a", { href: addressOf(node), tabindex: -1 }, node.label, !item.top && h("b", number(scope.count(node)))))));
}

/** `detail` is "brief" for counts alone, or "full" for particulars, trend and rating too. */
function ranking(scope, items, { size = 10, detail = "plain", showKind = false, extra = [] } = {}) {
  if (!items.length) return empty(scope.isFiltered ? "None among the interactions that match the filters." : "None.");
  const most = largest(items.map((item) => scope.count(item)));
  const isFull = detail === "full";
  const name = (item) => [
    link(item),
    item.isPinned && h("span.badge", "Pinned"),
    showKind && kindBadge(item),
    isFull && particulars(scope, item),
  ];
  return table(items, size, [
    [items[0].view === "topic" ? "Topic" : "Statement", "name", name],
    detail !== "brief" && ["", "chart", (item) => bar(ratio(scope.count(item), most), item.kind)],
    ["Count", "count", (item) => number(scope.count(item))],
    ["Share", "numeric", (item) => percent(scope.share(item))],
    isFull && scope.calendar().hasTrend && ["Trend", "chart", (item) => sparkline(scope, item)],
    isFull && scope.data.hasRatings
      && ["Rating", "numeric", (item) => scope.ratings().of(item)?.value.toFixed(1) ?? "–"],
    ...extra,
  ]);
}

/** An item's change, weighed among all the watched statements if it is one of them. */
function changeOf(scope, item) {
  return scope.changes().find((one) => one.item === item) ?? weigh([scope.calendar().change(item)])[0];
}

function itemFigures(scope, item) {
  const share = proportion(scope.count(item), scope.total);
  const rating = scope.ratings().of(item);
  const change = scope.calendar().hasTrend && changeOf(scope, item);
  return h("div.figures",
    figure("Interactions", number(share.count), `of ${scope.stated}`),
    figure("Share", percent(share.value), `95% interval ${interval(share)}`),
    change && figure(`Since ${day(scope.calendar().since)}`,
      [percent(change.after.value), verdict(change, "Rising", "Falling")],
      `${percent(change.before.value)} before${change.evidence === "none" ? ": no clear change" : ""}`),
    rating && figure("Mean rating", rating.value.toFixed(1),
      `${rating.low.toFixed(1)}–${rating.high.toFixed(1)} from ${number(rating.count)} rated; `
      + `${scope.ratings().overall.value.toFixed(1)} overall`));
}

function trendCard(scope, item) {
  const { hasTrend, period, undated } = scope.calendar();
  return hasTrend && card("Trend", `Share by ${period.name}, with 95% interval`,
    trendChart(scope, item),
    undated > 0 && note(`${plural(undated, "interaction")} without a date left out.`));
}

/** The dimension that the address names, or else the first that makes a readable comparison. */
function chosenDimension(data) {
  const usable = data.dimensions.filter((one) => one.size > 1);
  const dimension = usable.find((one) => one.key === state.route.options.get("by"))
    ?? usable.find((one) => one.size <= MOST_GROUPS) ?? usable.at(-1);
  const onchange = (event) => go(hereWith({ by: event.target.value }));
  const picker = h("select", { id: "compare-by", "aria-label": "Compare by", onchange },
    usable.map((one) => h("option", { value: one.key, selected: one === dimension }, one.name)));
  return { dimension, picker };
}

function groupsCard(scope, item) {
  const { dimension, picker } = chosenDimension(scope.data);
  if (!dimension || !scope.total) return null;
  const { groups, rest } = comparedGroups(scope, dimension);
  const shares = weigh(sharesByGroup(scope, item, dimension, groups));
  const most = largest(shares.map((share) => share.high));
  const name = (share) => [
    h("a", { href: hereWith({ [dimension.key]: share.group.value }) }, share.group.label),
    verdict(share, "Higher", "Lower"),
    h("div.muted", `${number(share.count)} of ${number(share.total)}`),
  ];
  return card("Who says it", picker,
    table(shares, MOST_GROUPS, [
      ["Group", "name", name],
      ["", "chart", (share) => range(share, 0, most, scope.share(item), item.kind)],
      ["Share", "numeric", (share) => [h("b", percent(share.value)), h("div.muted", interval(share))]],
    ]),
    note(`The share of each group that says it, with its 95% interval. The tick is everyone's.${rest}`));
}
