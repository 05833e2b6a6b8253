// Building the document. Names only ever become text nodes and attribute values, never markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const find = (selector) => document.querySelector(selector);

const MARKER_PATHS = {
  o: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  s: "M-3.5-3.5h7v7h-7z",
  "^": "M0-4.5l4.5 8h-9z",
  v: "M0 4.5l4.5-8h-9z",
  "<": "M-4.5 0l8 4.5v-9z",
  ">": "M4.5 0l-8 4.5v-9z",
  D: "M0-4.8l4.8 4.8l-4.8 4.8l-4.8-4.8z",
};

function marker(entry, x, y, tip) {
  const { colour, marker: shape, hollow } = STYLES.get(entry);
  const look = { fill: hollow ? "#fff" : colour, stroke: colour, "stroke-width": 1.4 };
  const place = { d: MARKER_PATHS[shape], transform: `translate(${x} ${y})` };
  return svg("path", { ...place, ...look }, tip && svg("title", {}, tip));
}

const labelled = (entry) => [
  svg("svg", { class: "swatch", viewBox: "-6 -6 12 12", "aria-hidden": true }, marker(entry, 0, 0)),
  entry,
];

function dropdown(label, name, options, onchange) {
  const choices = options.map((text, place) => html("option", { value: place }, text));
  return html("label", {}, html("span", {}, label), html("select", { name, onchange }, choices));
}

const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const formatted = (form) => (value) =>
  Number.isNaN(value) ? "" : Number.isFinite(value) ? form(value * (1 + 1e-12)) : "failed";
const fixed = (digits) => formatted((value) => value.toFixed(digits));
const percent = (digits) => formatted((value) => `${(100 * value).toFixed(digits)}%`);
const precise = (digits) => formatted((value) => value.toPrecision(digits));
const duration = formatted((seconds) => {
  if (seconds < 0.0995) return seconds < 0.001 ? "<1 ms" : `${(seconds * 1000).toFixed(0)} ms`;
  return `${seconds.toFixed(seconds < 1 ? 2 : seconds < 100 ? 1 : 0)} s`;
});
