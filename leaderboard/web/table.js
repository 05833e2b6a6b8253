// The ranking, its notes and the pairwise wins.

function columnsOf(board) {
  const any = (key) => board.rows.some((row) => !Number.isNaN(row[key]));
  const plain = (key, title, form, descending = false) => ({
    key,
    title,
    descending,
    cell: (row) => form(row[key]),
  });
  const time = (row) => duration(row.seconds) + (row.other_hardware ? SHARED.HARDWARE_MARK : "");
  const failed = (row) => html("span", { class: row.failed ? "badge bad" : "quiet" }, row.failed);
  const highScore = SHARED.HIGHER_IS_BETTER.includes(board.metric);
  return [
    { ...plain("rank", "#", fixed(0)), class: "place" },
    { key: "strategy", title: "Strategy", class: "name", cell: (row) => nameCell(row, board) },
    { key: "elo", title: "Elo", class: "elo", descending: true, cell: eloCell(board) },
    board.metric && plain("score", SHARED.METRIC_NAMES[board.metric], precise(4), highScore),
    { key: "seconds", title: "Time", cell: time },
    { key: "failed", title: "Failed", descending: true, cell: failed },
    plain("mean_rank", "Mean rank", fixed(1)),
    plain("win_rate", "Wins", percent(0), true),
    plain("gap", "Gap", percent(1)),
    any("excess_risk") && plain("excess_risk", "Excess risk", precise(3)),
  ].filter(Boolean);
}

const isTied = (row, board) => row.tied_with_best && board.method !== "none";

function nameCell(row, board) {
  const badge = (text, kind, title) => [" ", html("span", { class: `badge ${kind}`, title }, text)];
  const limited = `Still improving at the step limit in ${counted(row.hit_step_limit, "cell")}`;
  return [
    labelled(row.strategy),
    isTied(row, board) &&
      row !== board.rows[0] &&
      badge("tied", "good", "Cannot be told from the first"),
    row.trials < board.trials && badge(`${row.trials} of ${board.trials} trials`, "warn"),
    row.hit_step_limit > 0 && badge("step limit", "warn", limited),
  ];
}

function eloCell({ rows }) {
  const ends = known(rows.flatMap((row) => [row.elo, row.elo_low, row.elo_high]));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const at = (elo) => `${3 + (94 * (elo - low)) / (high - low || 1)}%`;
  return (row) => {
    if (Number.isNaN(row.elo)) return "";
    const { colour } = STYLES.get(row.strategy);
    const margin = fixed(0)(row.elo_high - row.elo);
    const span = { x1: at(row.elo_low), x2: at(row.elo_high), y1: 6, y2: 6, stroke: colour };
    const bar = [
      margin && svg("line", span),
      svg("circle", { cx: at(row.elo), cy: 6, r: 4, fill: colour }),
    ];
    const text = [html("b", {}, row.elo.toFixed(0)), margin && html("small", {}, ` ±${margin}`)];
    return html("div", {}, html("span", {}, text), svg("svg", { "aria-hidden": true }, bar));
  };
}

function drawRanking(board, order = { key: "rank", descending: false }) {
  const columns = columnsOf(board);
  const header = columns.map(({ key, title, descending = false, class: kind }) => {
    const active = key === order.key;
    const onclick = () => {
      drawRanking(board, { key, descending: active ? !order.descending : descending });
      find("#ranking [aria-sort] button").focus();
    };
    const sorted = active ? (order.descending ? "descending" : "ascending") : undefined;
    return html("th", { class: kind, "aria-sort": sorted }, html("button", { onclick }, title));
  });
  const inOrder = ({ [order.key]: a }, { [order.key]: b }) =>
    Number.isNaN(a) - Number.isNaN(b) || (order.descending ? compare(b, a) : compare(a, b));
  const line = (row) =>
    html(
      "tr",
      { class: isTied(row, board) ? "top" : undefined, "data-name": row.strategy },
      columns.map((column) => html("td", { class: column.class }, column.cell(row))),
    );
  const bodies = ROLES.map((role) => {
    const rows = board.rows.filter((row) => row.role === role).sort(inOrder);
    const title = rows.length > 0 && SHARED.HEADINGS[role];
    const heading = html(
      "tr",
      { class: "heading" },
      html("th", { colspan: columns.length }, title),
    );
    return html("tbody", { class: role }, title && heading, rows.map(line));
  });
  find("#ranking").replaceChildren(html("thead", {}, html("tr", {}, header)), ...bodies);
}

function drawNotes({ rows, trials, datasets, method, leftOut }) {
  const ranked = rows.filter((row) => row.role === "ranked");
  const compared = ranked.length > 1 && ranked.some((row) => row.rank);
  const passedOver = (row) =>
    !row.tied_with_best && ranked.some((other) => other.tied_with_best && other.gap > row.gap);
  const notes = [
    trials
      ? `${counted(trials, "trial")} on ${counted(datasets, "data set")}.`
      : "No scored trial matches these filters.",
    compared && method !== "none" && "Shaded: the first, and those that cannot be told from it.",
    compared && SHARED.METHODS[method],
    ranked.some(passedOver) && SHARED.UNEVEN_TIES,
    leftOut && `${counted(leftOut, "trial")} ${SHARED.LEFT_OUT}`,
    rows.some((row) => row.hit_step_limit) &&
      "Step limit: a network was still improving when its steps ran out.",
    rows.some((row) => row.other_hardware) && SHARED.MIXED_HARDWARE,
  ];
  find("#notes").textContent = notes.filter(Boolean).join(" ");
}

function drawPairwise(board) {
  const ranked = board.rows.filter((row) => row.role === "ranked");
  find("#pairwise").hidden = ranked.length < 2;
  const square = (row, other) => {
    if (row === other) return html("td");
    const { share, p, better } = board.versus(row, other);
    const tint = share > 0.5 ? "0 114 178" : "213 94 0";
    const look = {
      class: better ? "better" : undefined,
      style: `background: rgb(${tint} / ${Math.abs(share - 0.5)})`,
      title: `${row.strategy} against ${other.strategy}: adjusted p = ${p.toPrecision(2)}`,
    };
    return html("td", look, (100 * share).toFixed(0));
  };
  const upright = (row) => html("th", { class: "upright" }, html("span", {}, row.strategy));
  const line = (row) => [
    html("th", { class: "name" }, labelled(row.strategy)),
    ranked.map((other) => square(row, other)),
  ];
  find("#pairwise table").replaceChildren(
    html("tr", {}, html("th", { class: "name" }), ranked.map(upright)),
    ...ranked.map((row) => html("tr", {}, line(row))),
  );
  find("#bold").textContent = SHARED.BOLD[board.method];
  hintAtScrolling();
}

// Phones hide their scroll bars.
function hintAtScrolling() {
  const { scrollWidth, clientWidth } = find("#pairwise .scroll");
  find("#sideways").hidden = scrollWidth <= clientWidth;
}
