// The page's data, as page.py packed it, and helpers for lists of cells.

const DATA = JSON.parse(document.getElementById("data").textContent);
const SHARED = DATA.shared;
const STYLES = new Map(DATA.styles);

async function unpackCells({ columns, levels, values }) {
  const text = atob(values);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const numbers = new Float32Array(await new Response(stream).arrayBuffer());
  const count = numbers.length / columns.length;
  const blank = Object.fromEntries(columns.map((name) => [name, null]));
  const cells = range(count).map(() => ({ ...blank }));
  columns.forEach((name, column) => {
    const known = levels[name];
    cells.forEach((cell, row) => {
      const value = numbers[column * count + row];
      cell[name] = known ? (known[value] ?? NaN) : value;
    });
  });
  return cells;
}

// As cells.select.
function select(cells, { capacity, ...equal }) {
  for (const [column, value] of Object.entries(equal)) {
    cells = cells.filter((cell) => cell[column] === value);
  }
  if (capacity === undefined) return cells;
  const kept = [capacity, ...SHARED.WITHOUT_NETWORK];
  return cells
    .filter((c) => kept.includes(c.capacity))
    .map((c) => ({ ...c, headline: !c.skipped }));
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const known = (values) => values.filter((value) => !Number.isNaN(value));
const distinct = (items, key) => new Set(items.map((item) => item[key]));
const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const rounded = (value, digits) => Number(value.toFixed(digits));
const asError = (score, metric) => (SHARED.HIGHER_IS_BETTER.includes(metric) ? 1 - score : score);

// [key, items] pairs, in the order of their keys.
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return [...groups].sort(([a], [b]) => compare(a, b));
}

const groupsOf = (items, key) => grouped(items, (item) => item[key]).map(([, group]) => group);

// Every data set weighs the same. `sources` holds the items of each.
const balancedMean = (sources, valueOf) =>
  mean(known(sources.map((items) => mean(known(items.map(valueOf))))));
