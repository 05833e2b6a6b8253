// The filters, and what is redrawn when they change. The address keeps them, so a view can be shared.

const FILTERS = {
  dataset: "Data set",
  task: "Task",
  mechanism: "Mechanism",
  rate: "Rate",
  capacity: "Capacity",
};
const MOST_DRAWN = 13;
const DRAWN_OF_MANY = 8;

const view = { cells: [], board: null, charts: [], chosen: null };
const redrawnOnResize = [drawPlots, drawCritical, hintAtScrolling];

const levelsOf = (name) => (name === "capacity" ? DATA.capacities : DATA.cells.levels[name]);

function filtersInAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const found = Object.keys(FILTERS).map((name) => [
    name,
    levelsOf(name).find((level) => String(level) === query.get(name)),
  ]);
  return Object.fromEntries(found.filter(([, level]) => level !== undefined));
}

function buildFilters() {
  for (const [name, title] of Object.entries(FILTERS)) {
    const levels = levelsOf(name);
    if (levels.length < 2) continue;
    const texts = levels.map((level) => (name === "rate" ? `${short(100 * level)}%` : level));
    const onchange = ({ target }) => {
      const filters = { ...filtersInAddress(), [name]: levels[target.selectedIndex - 1] };
      const set = Object.entries(filters).filter(([, level]) => level !== undefined);
      history.replaceState(null, "", `#${new URLSearchParams(set)}`);
      update();
    };
    const all = name === "capacity" ? "Chosen on validation" : "All";
    find("#filters").append(dropdown(title, name, [all, ...texts], onchange));
  }
}

function update() {
  const filters = filtersInAddress();
  for (const menu of find("#filters").elements) {
    menu.selectedIndex = 1 + levelsOf(menu.name).indexOf(filters[menu.name]);
  }
  const cells = select(view.cells, filters);
  view.board = rank(cells);
  // A plot along a filter's own axis ignores that filter, or its lines would be single points.
  view.charts = DATA.recipes.flatMap((recipe) => {
    const { [recipe.along]: ignored, ...others } = filters;
    if (recipe.along === "dataset" && ignored !== undefined) {
      others.source = view.cells.find((cell) => cell.dataset === ignored).source;
    }
    return charts(ignored === undefined ? cells : select(view.cells, others), recipe).map(
      (chart) => ({
        ...chart,
        title: [recipe.title, chart.title].filter(Boolean).join(": "),
      }),
    );
  });
  drawRanking(view.board);
  drawNotes(view.board);
  drawPairwise(view.board);
  drawPlots();
}

function drawPlots() {
  const plotted = new Set(view.charts.flatMap(({ series }) => series.map(([entry]) => entry)));
  const rows = view.board.rows.filter((row) => plotted.has(row.strategy));
  const leading = (row, place) =>
    row.role === "ranked"
      ? rows.length <= MOST_DRAWN || place < DRAWN_OF_MANY
      : row.role === "reference" && !(Math.abs(row.gap) > SHARED.FAR_GAP);
  const drawn = view.chosen ?? new Set(rows.filter(leading).map((row) => row.strategy));
  find("#plots").hidden = !view.charts.length;
  drawLegend(
    rows.map((row) => row.strategy),
    drawn,
  );
  const only = (chart) => ({
    ...chart,
    // Best first, since the first points have first choice of where to put their names.
    series: rows.flatMap((row) =>
      chart.series.filter(([entry]) => entry === row.strategy && drawn.has(entry)),
    ),
  });
  drawCharts(find("#charts"), view.charts.map(only));
}

function drawLegend(entries, drawn) {
  const choose = (chosen, place) => () => {
    view.chosen = new Set(chosen);
    drawPlots();
    find("#legend").children[place].focus();
  };
  const chips = entries.map((entry, place) => {
    const toggled = drawn.has(entry) ? [...drawn].filter((e) => e !== entry) : [...drawn, entry];
    const state = { "aria-pressed": drawn.has(entry), "data-entry": entry };
    return html("button", { ...state, onclick: choose(toggled, place) }, labelled(entry));
  });
  const all = html(
    "button",
    { class: "link", onclick: choose(STYLES.keys(), chips.length) },
    "All",
  );
  const none = html("button", { class: "link", onclick: choose([], chips.length + 1) }, "None");
  find("#legend").replaceChildren(...chips, all, none);
}

function highlight({ target }) {
  const entry = target.closest("[data-entry]:not([aria-pressed=false])")?.dataset.entry;
  for (const line of document.querySelectorAll("g[data-entry]")) {
    line.classList.toggle("faded", entry !== undefined && line.dataset.entry !== entry);
  }
}

function buildGallery(section, groups, draw) {
  if (!groups.length) return;
  const holder = html("div");
  const show = () => draw(holder, groups[section.querySelector("select").selectedIndex][1]);
  section.append(
    dropdown(
      "Show",
      section.id,
      groups.map(([title]) => title),
      show,
    ),
    holder,
  );
  redrawnOnResize.push(show);
  show();
}

function drawCurves(holder, panels) {
  const entries = new Set(panels.flatMap(({ series }) => series.map(([entry]) => entry)));
  const keys = [...entries].map((entry) => html("span", { "data-entry": entry }, labelled(entry)));
  holder.replaceChildren(html("div", { class: "keys" }, keys), html("div", { class: "panels" }));
  drawCharts(holder.lastChild, panels);
}

function drawCritical() {
  const holder = find("#critical");
  holder?.replaceChildren(criticalDifference(DATA.friedman, holder.clientWidth));
}

const ready = unpackCells(DATA.cells).then((cells) => {
  view.cells = cells;
  find("#live").hidden = false;
  buildFilters();
  update();
  drawCritical();
  buildGallery(find("#surfaces"), DATA.surfaces, drawSurfaces);
  buildGallery(find("#curves"), DATA.curves, drawCurves);

  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) redrawnOnResize.forEach((draw) => draw());
    width = innerWidth;
  });
  addEventListener("hashchange", update);
  document.body.addEventListener("pointerover", highlight);
});
