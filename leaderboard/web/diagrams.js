// The critical-difference diagram and the decision surfaces.

function criticalDifference({ ranks, groups, critical_difference }, width) {
  const k = ranks.length;
  const label = ([entry, rank]) => `${entry} (${rank.toFixed(1)})`;
  const longest = Math.max(...ranks.map((pair) => label(pair).length));
  const side = Math.min(0.62 * width, 14 + LETTER_WIDTH * longest);
  const onLeft = width > 2 * side + 300 ? Math.ceil(k / 2) : k;
  const [left, right] = [side, width - (onLeft < k ? side : 10)];
  const at = (rank) => left + ((right - left) * (rank - 1)) / (k - 1);
  const [axis, stride] = [46, Math.ceil((22 * k) / (right - left))];
  const top = axis + 24 + 7 * groups.length;

  const ticks = range(k).map((i) => [
    svg("path", { d: `M${at(i + 1)} ${axis}v-5` }),
    i % stride === 0 && svg("text", { x: at(i + 1), y: axis - 9, "text-anchor": "middle" }, i + 1),
  ]);
  const reach = Math.min(right, at(1 + critical_difference));
  const ruler = [
    svg("path", { d: `M${left} ${axis}H${right}M${left} 6v8m0-4H${reach}m0-4v8` }),
    svg(
      "text",
      { x: left - 8, y: 14, "text-anchor": "end" },
      `CD ${critical_difference.toFixed(2)}`,
    ),
  ];
  const leaders = ranks.map(([entry, rank], place) => {
    const [edge, row, outwards] = place < onLeft ? [left, place, -1] : [right, k - 1 - place, 1];
    const y = top + 19 * row;
    const points = [at(rank), axis, at(rank), y, edge + 4 * outwards, y].join(" ");
    const text = {
      x: edge + 8 * outwards,
      y: y + 4,
      "text-anchor": outwards > 0 ? "start" : "end",
    };
    return [
      svg("polyline", { points, stroke: STYLES.get(entry).colour }),
      svg("text", text, label([entry, rank])),
    ];
  });
  const bars = groups.map(([first, last], level) => {
    const d = `M${at(ranks[first][1]) - 3} ${axis + 10 + 7 * level}H${at(ranks[last][1]) + 3}`;
    return svg("path", { d, "stroke-width": 3.5 });
  });
  const height = top + 19 * onLeft;
  const frame = { width, height, role: "img", "aria-label": "Critical-difference diagram" };
  return svg("svg", frame, ruler, ticks, leaders, bars);
}

const SURFACE_PENS = {
  samples: { shape: "h0", thickness: 1.8, colour: "#444" },
  points: { shape: "h0", thickness: 3.6 },
  imputed: { shape: "m-2-2l4 4m0-4l-4 4", thickness: 1 },
};

function drawSurfaces(holder, surfaces) {
  const keys = Object.entries(SHARED.SURFACE_MARKS)
    .filter(([kind]) => surfaces.some((surface) => surface[kind].length))
    .map(([kind, meaning]) => {
      const { shape, thickness } = SURFACE_PENS[kind];
      const mark = svg("path", { d: `M0 0${shape}`, stroke: "#444", "stroke-width": thickness });
      return html("span", {}, svg("svg", { class: "swatch", viewBox: "-4 -4 8 8" }, mark), meaning);
    });
  holder.replaceChildren(
    html("div", { class: "keys" }, keys),
    html("div", { class: "surfaces" }, surfaces.map(surfaceCard)),
  );
}

function surfaceCard({ entry, extent: [left, right, bottom, top], colours, shades, ...rows }) {
  const size = 200;
  const at = ([x, y]) =>
    `M${(size * (x - left)) / (right - left)} ${(size * (top - y)) / (top - bottom)}`;
  const marks = ([kind, { shape, thickness, colour }]) =>
    groupsOf(rows[kind], 2).map((own) =>
      svg("path", {
        d: own.map((point) => at(point) + shape).join(""),
        stroke: colour ?? colours[own[0][2]],
        "stroke-width": thickness,
      }),
    );
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": `Decision surface of ${entry}` },
    svg("image", {
      href: shades,
      width: size,
      height: size,
      preserveAspectRatio: "none",
      opacity: 0.28,
    }),
    Object.entries(SURFACE_PENS).map(marks),
  );
  return html("figure", { class: "card" }, html("figcaption", {}, labelled(entry)), picture);
}
