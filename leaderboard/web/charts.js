// plots/charts.py for a filtered list of cells.

function charts(cells, recipe) {
  const shown = cells.filter(
    (cell) =>
      (recipe.every_capacity ? !SHARED.WITHOUT_NETWORK.includes(cell.capacity) : cell.headline) &&
      Number.isFinite(cell[recipe.x]) &&
      !Number.isNaN(cell[recipe.y]) &&
      (cell[recipe.x] > 0 || !recipe.log_x),
  );
  const compares = ({ series }) =>
    recipe.along ? series.some(([, points]) => points.length > 1) : series.length > 1;
  return grouped(shown, (cell) => recipe.panels.map((name) => cell[name]).join("\0"))
    .map(([key, panel]) => chartOf(panel, recipe, key.replaceAll("\0", ", ")))
    .filter(compares)
    .slice(0, SHARED.MOST_PANELS);
}

function chartOf(cells, recipe, title) {
  const { metric } = cells[0];
  const isError = recipe.y === "drawn_error";
  const relative = isError && distinct(cells, "dataset").size > 1;
  const y = relative ? "log_ratio" : recipe.y;
  const point = (own) => {
    const sources = groupsOf(own, "source");
    const height = balancedMean(sources, (cell) => cell[y]);
    return [
      balancedMean(sources, (cell) => cell[recipe.x]),
      relative ? Math.exp(height) : isError ? asError(height, metric) : height,
    ];
  };
  const series = groupsOf(
    cells.filter((cell) => !Number.isNaN(cell[y])),
    "entry",
  ).map((own) => [
    own[0].entry,
    groupsOf(own, recipe.along)
      .map(point)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]),
  ]);
  const label = relative ? SHARED.RELATIVE : isError ? SHARED.METRIC_NAMES[metric] : "excess risk";
  return { title, x_label: recipe.x_label, y_label: label, log_x: recipe.log_x, series };
}
