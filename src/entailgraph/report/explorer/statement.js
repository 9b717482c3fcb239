// One theme or statement: what lies behind it, the proof, its trend, and who says it.

function neighboursCard(scope, node, title, edges, edgeOf) {
  const edgeTo = new Map(edges.map((edge) => [edge.node, edge]));
  const nodes = scope.ranked([...edgeTo.keys()]);
  const remove = (other) => namedButton("Unlink", `Unlink ${other.label}`, () => correctNow({ action: "remove-edge", ...edgeOf(other) }));
  const extra = [
    ["Link", "numeric", (other) => h("span", { title: explained(edgeTo.get(other)) }, sureness(edgeTo.get(other)))],
    scope.data.editing && ["", "numeric", remove],
  ];
  return nodes.length > 0
    && card(title, plural(nodes.length, "statement"), ranking(scope, nodes, { size: 8, detail: "brief", extra }),
      node.isTheme && edges === node.children && note("Statements here are counted among this theme's interactions."));
}

/** Among which interactions a statement was counted. */
function standing(scope, node) {
  const themes = nearestThemes(node);
  const listed = (lead) => themes.map((theme, at) => [at > 0 && " and ", lead(theme), h("a", { href: addressOf(theme) }, theme.label)]);
  if (node.isTheme) return ["A theme", node.code && `, coded “${node.code}”`, themes.length > 0 && ", beneath ", listed(() => ""), "."];
  return [
    themes.length
      ? ["A statement, counted among ", listed((theme) => `the ${plural(scope.count(theme), "interaction")} of the theme `), "."]
      : "A statement under no theme, counted only where it was found.",
    scope.data.editing && [" ", h("a", { href: address("count", { q: node.label }) }, "Count it everywhere →")],
  ];
}

/** An address outlives a merge or a hide. */
function absentStatement(scope, id) {
  const { merged = [], hidden = [] } = scope.data.editing ?? {};
  const kept = new Map(merged).get(id);
  if (kept) return [h("p.banner", "What this address named has been merged."), statementView(scope, { id: kept })];
  const node = hidden.find((one) => one.id === id);
  if (node) return heading(node.label, "It is hidden.", showAgain(node));
  return missing(`There is no statement ${id}. It may have been merged or hidden.`);
}

function statementView(scope, { id }) {
  const { data } = scope;
  const node = data.node(id);
  if (!node) return absentStatement(scope, id);
  const mentions = below(node).flatMap((one) => one.mentions);
  const others = node.wordings.filter((text) => text !== node.label);
  return [
    heading([node.label, kindBadge(node), badges(data, node)], standing(scope, node), nodeActions(data, node)),
    itemFigures(scope, node),
    node.children.length + node.parents.length > 0 && card("What lies behind it",
      ["Boxes count interactions. Arrows lead to what follows; a dotted one is only estimated.",
        data.editing && download(scope.isFiltered ? "SVG, unfiltered" : "SVG", "svg", node)],
      neighbourhood(scope, node)),
    columns([
      evidenceCard(scope, "Quotes", mentions,
        { aside: data.editing && downloadQuotes(scope, node), actionsOf: (row) => takeOut(data, node, row) }),
      neighboursCard(scope, node, "More specific", node.children, (other) => ({ node: other.id, other: node.id })),
      neighboursCard(scope, node, "More general", node.parents, (other) => ({ node: node.id, other: other.id })),
    ], [
      trendCard(scope, node),
      groupsCard(scope, node),
      others.length > 0 && card("Also worded", plural(others.length, "wording"),
        paged(others, 8, (text) => h("li", text), h("ul.wordings"))),
    ]),
  ];
}
