// What is particular to themes: their nesting, their badges, and how far their counts are checked.

/** The themes that count a statement's interactions, nearest first. */
const themesAbove = (node) => above(node).slice(1).filter((one) => one.isTheme);

/** Those of them with no other one in between. */
function nearestThemes(node) {
  const themes = themesAbove(node);
  const further = new Set(themes.flatMap(themesAbove));
  return themes.filter((one) => !further.has(one));
}

const BENEATH = "A statement beneath a theme (↳) is counted among that theme's interactions.";

/** Themes largest first, each followed by those beneath it, as a Map to their depths. */
function nested(scope, themes) {
  const ranked = scope.ranked(themes);
  const parentOf = new Map(ranked.map((node) => [node, themesAbove(node).find((one) => ranked.includes(one))]));
  const under = (parent, depth) => ranked
    .filter((node) => parentOf.get(node) === parent)
    .flatMap((node) => [[node, depth], ...under(node, depth + 1)]);
  return new Map(under(undefined, 0));
}

const BY_MODEL = "Model-reviewed counts take a language model's answers as right: no person checked them.";
const estimateName = (item) => (item.byModel ? "Model-reviewed count" : "Corrected count");

function badges(data, item) {
  const isNew = data.hasCodebook && item.isTheme && !item.code && !item.isPinned;
  return [
    item.isPinned && h("span.badge", "Pinned"),
    item.byModel && h("span.badge.clear", { title: BY_MODEL }, "Model-reviewed"),
    isNew && h("span.badge.clear", { title: "Found in the data, and not in your codebook" }, "New"),
  ];
}

/** A review samples the whole project, so its estimate says nothing of a part. */
const estimateOf = (scope, item) => (scope.isFiltered ? null : item.estimate);
const span = (estimate) => `${number(estimate.low)}–${number(estimate.high)}`;
const accuracy = (estimate) => ["precision", "recall"]
  .map((name) => `${name} ${estimate[name] === null ? "unknown" : percent(estimate[name], 0)}`).join(", ");

/** A line for a table: a theme's corrected count, or that it has none while others do. */
function checkLine(scope, item) {
  const estimate = estimateOf(scope, item);
  if (!estimate) return !scope.isFiltered && !item.byModel && scope.data.checked.length > 0 && h("div.muted", "Unchecked");
  return h("div.muted.checked", `${estimateName(item)} `, h("b", number(estimate.count)), ` (${span(estimate)}); ${accuracy(estimate)}`);
}

function checkFigure(scope, item) {
  const estimate = estimateOf(scope, item);
  return estimate && figure(estimateName(item), [number(estimate.count), h("span.badge", span(estimate))],
    `From a random ${number(estimate.sample)}: ${accuracy(estimate)}`);
}

/** What every view says of its counts. */
function checkNotice({ data, isFiltered }) {
  const [checked, all] = [data.checked.filter((node) => !node.byModel).length, data.top.length];
  const byModel = data.top.filter((node) => node.byModel).length;
  let text = "Counts are unchecked: a model made them, and no sample has been reviewed.";
  if (checked && isFiltered) text = "Counts under a filter are unchecked. Corrected counts are for the whole project.";
  else if (checked) {
    text = `${number(checked)} of ${plural(all, "theme")} ${checked === 1 ? "has" : "have"} a corrected count, with its 95% range.`
      + " Other counts, and shares and comparisons, are unchecked.";
  } else if (data.editing?.reviewed) text = "Counts are unchecked until a large enough random sample is reviewed and applied.";
  if (byModel) text = `${checked ? text : "Counts are unchecked."} Model-reviewed: ${plural(byModel, "theme")}. ${BY_MODEL}`;
  const canReview = data.editing && state.route.view !== "review";
  return h("p.banner.check", text, canReview && h("a", { href: address("review") }, "Check a sample"));
}
