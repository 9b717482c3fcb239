// A node between its neighbours: more specific on the left, more general on the right.

const BOX = { width: 280, height: 46, gap: 100, row: 54, head: 26 };
const MOST_DRAWN = 6;
const ORIGINS = { modifier: "a modifier was dropped", engine: "judged by the engine", user: "added by you" };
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
    svg("title", `Confidence ${edge.confidence.toFixed(2)}: ${ORIGINS[edge.origin] ?? edge.origin}`),
    svg("path", { d: `M${x} ${from}C${x + 70} ${from} ${end - 60} ${to} ${end - 7} ${to}` }),
    svg("polygon", { points: `${end - 8},${to - 4} ${end},${to} ${end - 8},${to + 4}` }),
    svg("text", isLabelledFirst ? { x: x + 6, y: from - 6 } : { x: end - 36, y: to - 7 }, edge.confidence.toFixed(2)));
}

function neighbourhood(scope, node) {
  const side = (edges, title) => {
    const edgeTo = new Map(edges.map((edge) => [edge.node, edge]));
    const all = scope.ranked([...edgeTo.keys()]);
    const drawn = telling(scope, all, MOST_DRAWN).map((one) => edgeTo.get(one));
    return { title, drawn, left: all.length - drawn.length };
  };
  const sides = [side(node.children, "More specific"), side(node.parents, "More general")];
  const [specific, general] = sides;
  const rows = Math.max(1, specific.drawn.length, general.drawn.length);
  const middle = BOX.head + (rows * BOX.row) / 2;
  const bottom = BOX.head + rows * BOX.row;
  const step = BOX.width + BOX.gap;
  const column = ({ title, drawn, left }, at) => {
    const x = 2 + 2 * step * at;
    return [
      svg("text.title", { x, y: 13 }, title),
      drawn.map((edge, place) => {
        const y = middle + BOX.row * (place - (drawn.length - 1) / 2);
        const link = at ? arrow(edge, x - BOX.gap, middle, y, false) : arrow(edge, x + BOX.width, y, middle, true);
        return [link, nodeBox(scope, edge.node, x, y, false)];
      }),
      !drawn.length && svg("text.left-out", { x, y: middle + 4 }, `Nothing ${title.toLowerCase()} was said.`),
      left > 0 && svg("text.left-out", { x, y: bottom + 14 }, `${number(left)} more not drawn, and listed below`),
    ];
  };
  const height = bottom + (specific.left || general.left ? 20 : 0);
  return h("div.scroll", svg("svg.drawing",
    { viewBox: `0 0 ${2 * step + BOX.width + 4} ${height}`, role: "group", "aria-label": "Neighbourhood" },
    sides.map(column), nodeBox(scope, node, 2 + step, middle, true)));
}
