// One statement: what lies behind it, the proof, its trend, and who says it.

function neighboursCard(scope, node, title, edges, edgeOf) {
  const confidence = new Map(edges.map((edge) => [edge.node, edge.confidence]));
  const nodes = scope.ranked([...confidence.keys()]);
  const remove = (other) => h("button.plain", {
    type: "button",
    "aria-label": `Remove the edge with ${other.label}`,
    onclick: () => correctNow({ action: "remove-edge", ...edgeOf(other) }, false),
  }, "Remove");
  const extra = [
    ["Confidence", "numeric", (other) => confidence.get(other).toFixed(2)],
    scope.data.editing && ["Edge", "numeric", remove],
  ];
  return nodes.length > 0
    && card(title, plural(nodes.length, "statement"), ranking(scope, nodes, { size: 8, detail: "brief", extra }));
}

function statementView(scope, { id }) {
  const { data } = scope;
  const node = data.node(id);
  if (!node) return missing(`There is no statement ${id}. It may have been merged or hidden.`);
  const mentions = below(node).flatMap((one) => one.mentions);
  const others = node.wordings.filter((text) => text !== node.label);
  return [
    heading([node.label, kindBadge(node), node.isPinned && h("span.badge", "Pinned")], null, nodeActions(data, node)),
    itemFigures(scope, node),
    node.children.length + node.parents.length > 0 && card("What lies behind it",
      ["Boxes count interactions. Arrows mean “entails”, with their confidence.", data.editing && download("SVG", "svg", node)],
      neighbourhood(scope, node)),
    columns([
      evidenceCard(scope, "Quotes", mentions, data.editing && download("CSV", "csv", node)),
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
