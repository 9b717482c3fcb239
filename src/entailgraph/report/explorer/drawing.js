// A node between its neighbours: more specific on the left, more general on the right.

const BOX = { width: 280, height: 46, gap: 100, row: 54, head: 26 };
const MOST_DRAWN = 6;
const ORIGINS = {
  modifier: "The same words, without a detail",
  engine: "Judged by the engine",
  user: "Linked by you",
  estimate: "Estimated when the theme was counted. No engine read this pair",
};
// Only a pair that was read has a confidence worth showing.
const sureness = (edge) => ({ estimate: "est.", user: "yours" }[edge.origin] ?? edge.confidence.toFixed(2));
const explained = (edge) => ORIGINS[edge.origin] + (edge.origin === "engine" ? `, with confidence ${sureness(edge)}` : "");
const ruler = document.createElement("canvas").getContext("2d");

/** At most two lines that fit in `width`. The box's title holds the whole label. */
function wrapped(text, width) {
  ruler.font = `500 13px ${getComputedStyle(document.body).fontFamily}`;
  const fitting = (characters, room) => {
    let end = Math.min(characters.length, 80);
    while (ruler.measureText(characters.slice(0, end).join("")).width > room) end--;
    return end;
  };
  const characters = Array.from(text);
  const end = fitting(characters, width);
  if (end === characters.length) return [text];
  const space = characters.lastIndexOf(" ", end);
  const [first, rest] = space > 0
    ? [characters.slice(0, space), characters.slice(space + 1)]
    : [characters.slice(0, end), characters.slice(end)];
  const isCut = fitting(rest, width) < rest.length;
  return [first.join(""), isCut ? `${rest.slice(0, fitting(rest, width - 12)).join("")}…` : rest.join("")];
}

function nodeBox(scope, node, x, y, isCentre) {
  const count = number(scope.count(node));
  const lines = wrapped(node.label, BOX.width - 36 - 9 * count.length);
  return svg(`${isCentre ? "g.centre" : "a"}.node.${node.kind}`, { href: !isCentre && addressOf(node) },
    svg("title", `${node.label}: ${count}`),
    svg("rect", { x, y: y - BOX.height / 2, width: BOX.width, height: BOX.height, rx: 9 }),
    lines.map((line, at) => svg("text", { x: x + 12, y: y + 4.5 + 16 * (at - (lines.length - 1) / 2) }, line)),
    svg("text.count", { x: x + BOX.width - 12, y: y + 5, "text-anchor": "end" }, count));
}

function arrow(edge, x, from, to, isLabelledFirst) {
  const end = x + BOX.gap;
  return svg(`g.edge.${edge.origin}`,
    svg("title", explained(edge)),
    svg("path", { d: `M${x} ${from}C${x + 70} ${from} ${end - 60} ${to} ${end - 7} ${to}` }),
    svg("polygon", { points: `${end - 8},${to - 4} ${end},${to} ${end - 8},${to + 4}` }),
    svg("text", isLabelledFirst ? { x: x + 6, y: from + (from > to ? 14 : -6) } : { x: end - 36, y: to + (to > from ? 15 : -7) }, sureness(edge)));
}

/** The edges worth drawing, and how many others there are. */
function drawnEdges(scope, edges, most) {
  const edgeTo = new Map(edges.map((edge) => [edge.node, edge]));
  const all = scope.ranked([...edgeTo.keys()]);
  // Where there is room, echoes are drawn too.
  const chosen = [...new Set([...telling(scope, all, most), ...all])].slice(0, most);
  const drawn = scope.ranked(chosen).map((one) => edgeTo.get(one));
  return { drawn, left: all.length - drawn.length };
}

/** Where nothing is more general, the free column goes to a second step of specific statements. */
function neighbourhood(scope, node) {
  const specific = drawnEdges(scope, node.children, MOST_DRAWN);
  const general = drawnEdges(scope, node.parents, MOST_DRAWN);
  const seen = new Set();
  const further = specific.drawn.map((edge) => {
    const found = drawnEdges(scope, edge.node.children.filter((one) => !seen.has(one.node)), 1);
    seen.add(found.drawn[0]?.node);
    return found.drawn[0];
  });
  const isDeep = !general.drawn.length && further.some(Boolean);
  const rows = Math.max(1, specific.drawn.length, general.drawn.length);
  const [middle, bottom] = [BOX.head + (rows * BOX.row) / 2, BOX.head + rows * BOX.row];
  const step = BOX.width + BOX.gap;
  const centre = 2 + step * (isDeep ? 2 : 1);

  function column(title, x, { drawn, left }, connect, leftOut = "more not drawn, and listed below") {
    const level = (place) => middle + BOX.row * (place - (drawn.length - 1) / 2);
    return [
      svg("text.title", { x, y: 13 }, title),
      drawn.map((edge, place) => edge && [connect(edge, level(place)), nodeBox(scope, edge.node, x, level(place), false)]),
      !drawn.length && svg("text.left-out", { x, y: middle + 4 }, `Nothing ${title.toLowerCase()} was said.`),
      left > 0 && svg("text.left-out", { x, y: bottom + 14 }, `${number(left)} ${leftOut}`),
    ];
  }
  const deeper = new Set(specific.drawn.flatMap((edge) => scope.ranked(edge.node.children.map((one) => one.node))));
  const other = isDeep ? { drawn: further, left: deeper.size - further.filter(Boolean).length } : general;
  const height = bottom + (specific.left || other.left ? 20 : 0);
  return h("div.scroll", svg("svg.drawing",
    { viewBox: `0 0 ${2 * step + BOX.width + 4} ${height}`, role: "group", "aria-label": "Neighbourhood" },
    column("More specific", centre - step, specific, (edge, y) => arrow(edge, centre - BOX.gap, y, middle, true)),
    isDeep
      ? column("More specific still", 2, other, (edge, y) => arrow(edge, 2 + BOX.width, y, y, true), "more not drawn")
      : column("More general", centre + step, other, (edge, y) => arrow(edge, centre + BOX.width, middle, y, false)),
    nodeBox(scope, node, centre, middle, true)));
}
