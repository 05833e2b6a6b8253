// Draw a chart as SVG, at the width of its holder so that text keeps its size on a phone.

const MARGIN = { left: 54, right: 16, top: 10, bottom: 42 };
const LETTER_WIDTH = 6.2;

function scaleOf(values, log, from, to) {
  const forward = log ? Math.log10 : (value) => value;
  let [low, high] = [Math.min(...values), Math.max(...values)].map(forward);
  const padding = 0.06 * (high - low) || 0.05 * Math.abs(low) || 1;
  [low, high] = [low - padding, high + padding];
  const at = (value) => from + ((to - from) * (forward(value) - low)) / (high - low);
  const most = Math.max(3, Math.abs(to - from) / 55);
  const [first, last] = log ? [10 ** low, 10 ** high] : [low, high];
  const ticks = log && high - low > 1 ? logTicks(low, high, most) : evenTicks(first, last, most);
  return { at, ticks: ticks.filter((tick) => tick >= first && tick <= last) };
}

function evenTicks(low, high, most) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * [1, 2, 5, 10].find((size) => (high - low) / (size * unit) <= most + 1);
  return range(Math.ceil(most) + 2).map((i) => (Math.ceil(low / step) + i) * step);
}

function logTicks(low, high, most) {
  const stride = Math.ceil((high - low) / most);
  const within = 3 * (high - low) <= most + 1 ? [1, 2, 5] : high - low < 2 ? [1, 3] : [1];
  const powers = range(Math.ceil(most) + 2).map((i) => 10 ** (Math.floor(low) + i * stride));
  return powers.flatMap((power) => within.map((factor) => factor * power));
}

const short = (value, digits = 6) =>
  Math.abs(value) >= 1e6 ? value.toExponential(1) : String(Number(value.toPrecision(digits)));

function plot({ series, x_label, y_label, log_x }, width) {
  const all = series.flatMap(([, points]) => points);
  if (!all.length) return html("p", { class: "quiet" }, "None of the chosen strategies has this.");
  const height = Math.min(340, Math.max(260, 0.66 * width));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const heights = all.map((point) => point[1]);
  const floor = SHARED.WIDE_RANGE * Math.min(...heights);
  const x = scaleOf(
    all.map((point) => point[0]),
    log_x,
    MARGIN.left,
    right,
  );
  const y = scaleOf(heights, floor > 0 && floor < Math.max(...heights), bottom, MARGIN.top);

  const axes = svg(
    "g",
    { class: "axes" },
    x.ticks.map((tick) => [
      svg("path", { d: `M${x.at(tick)} ${MARGIN.top}V${bottom}` }),
      svg("text", { x: x.at(tick), y: bottom + 16, "text-anchor": "middle" }, short(tick)),
    ]),
    y.ticks.map((tick) => [
      svg("path", { d: `M${MARGIN.left} ${y.at(tick)}H${right}` }),
      svg("text", { x: MARGIN.left - 6, y: y.at(tick) + 4, "text-anchor": "end" }, short(tick)),
    ]),
    svg("text", { x: (MARGIN.left + right) / 2, y: height - 6, "text-anchor": "middle" }, x_label),
    svg(
      "text",
      { transform: `translate(11 ${bottom / 2}) rotate(-90)`, "text-anchor": "middle" },
      y_label,
    ),
  );
  const placed = (points) => points.map(([a, b]) => [x.at(a), y.at(b)]);
  const scatter = series.every(([, points]) => points.length === 1);
  const labelAt = scatter && labeller(placed(all), right);
  const lines = series.map(([entry, points]) => {
    const { colour, hollow } = STYLES.get(entry);
    const spots = placed(points);
    const tip = (i) =>
      `${entry}: ${y_label} ${short(points[i][1], 4)} at ${short(points[i][0], 4)}`;
    const line = { points: spots.join(" "), stroke: colour, class: hollow ? "dashed" : undefined };
    const every = 1 + Math.floor(points.length / 10);
    return svg(
      "g",
      { "data-entry": entry },
      svg("polyline", line, svg("title", {}, entry)),
      spots.map(([a, b], i) => i % every === 0 && marker(entry, a, b, tip(i))),
      scatter && labelAt(entry, ...spots[0]),
    );
  });
  const frame = { width, height, role: "img", "aria-label": `${y_label} against ${x_label}` };
  return svg("svg", frame, axes, lines);
}

// Names a point on whichever side is free of other points and names, or not at all.
// The first is named even in a crowd.
function labeller(spots, right) {
  const taken = spots.map(([x, y]) => ({ x: x - 5, y, width: 10 }));
  const clear = (a) => (b) =>
    Math.abs(a.y - b.y) > 10 || a.x > b.x + b.width || b.x > a.x + a.width;
  return (text, x, y) => {
    const width = LETTER_WIDTH * text.length;
    const sides = [
      [8, 0],
      [-8 - width, 0],
      [-width / 2, -13],
      [-width / 2, 13],
      [4, -12],
      [4, 12],
    ];
    const inside = sides
      .map(([dx, dy]) => ({ x: x + dx, y: y + dy, width }))
      .filter((box) => box.x > MARGIN.left && box.x + width < right + 12);
    const first = taken.length === spots.length;
    const box = inside.find((box) => taken.every(clear(box))) ?? (first && inside[0]);
    if (!box) return null;
    taken.push(box);
    const [at, anchor] =
      box.x > x ? [box.x, "start"] : box.x + width < x ? [box.x + width, "end"] : [x, "middle"];
    return svg("text", { x: at, y: box.y + 4, "text-anchor": anchor }, text);
  };
}

// Cards go into the document first, since a chart needs to know its width.
function drawCharts(holder, panels) {
  const areas = panels.map(() => html("div"));
  const card = ({ title }, i) =>
    html("figure", { class: "card" }, html("figcaption", {}, title), areas[i]);
  holder.replaceChildren(...panels.map(card));
  const widths = areas.map((area) => area.clientWidth);
  panels.forEach((chart, i) => areas[i].append(plot(chart, widths[i])));
}
