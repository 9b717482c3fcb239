// Finding typed words in a text.

const DOTS = "\u0308";
const LETTER = "[\\p{L}\\p{N}\\p{M}]";
const BETWEEN = "[^\\p{L}\\p{N}\\p{M}]";
// A long word is also looked for inside others, as in German compounds.
const LONG = 6;

/** Without case and accents. An umlaut keeps its dots, so that "ae" can find it. */
function searchable(text) {
  return text.toLowerCase().normalize("NFD").replace(/(?!\u0308)\p{M}/gu, "").replaceAll("ß", "ss");
}

function spellings(word) {
  return word.replace(/([aou])(e|\u0308)?|([eiy])\u0308?/g, (_, vowel, mark, other) => {
    if (mark) return `${vowel}[e${DOTS}]${mark === DOTS ? "?" : ""}`;
    return `${vowel ?? other}${DOTS}?`;
  });
}

/** A pattern for each word, which matches the start of one, and for each quoted phrase, which
    matches whole words. Punctuation is ignored, unless a query has nothing else. */
function patternsOf(query) {
  const terms = [...searchable(query).matchAll(/["“„«]([^"“”»]+)["“”»]|\S+/g)].flatMap(([term, phrase]) => {
    const parts = term.split(new RegExp(`${BETWEEN}+`, "u")).filter(Boolean);
    if (!parts.length) return [];
    const start = phrase || parts.join("").length < LONG ? `(?<!${LETTER})` : "";
    return [start + parts.map(spellings).join(`${BETWEEN}*`) + (phrase ? `(?!${LETTER})` : "")];
  });
  const marks = searchable(query).replace(/["“„«”»\s]/g, "");
  const literal = Array.from(marks, (mark) => `\\u{${mark.codePointAt(0).toString(16)}}`).join("");
  return (terms.length ? terms : present([literal])).map((source) => new RegExp(source, "u"));
}

const hasAll = (text, patterns) => patterns.every((pattern) => pattern.test(text));
const bareId = (query) => query.trim().replace(/^#/, "");

function matchingNodes(data, query) {
  const [patterns, texts] = [patternsOf(query), data.nodeTexts()];
  return data.nodes.filter((node, at) => node.id === bareId(query) || hasAll(texts[at], patterns));
}

/** Where the patterns match a text. Folding can change a length, so each place is tracked. */
function wordSpans(text, patterns) {
  const pieces = Array.from(text, searchable);
  const placeOf = pieces.flatMap((piece, at) => Array(piece.length).fill(at));
  return patterns
    .flatMap((pattern) => [...pieces.join("").matchAll(new RegExp(pattern, "gu"))])
    .map(({ 0: found, index }) => [placeOf[index], placeOf[index + found.length - 1] + 1]);
}
