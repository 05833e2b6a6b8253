// board.py for a filtered list of cells. Rows have the columns of leaderboard.csv.

const ROLES = ["ranked", "partial", "reference"];
const MEASURES = [
  "rank",
  "elo",
  "elo_low",
  "elo_high",
  "p_vs_best",
  "mean_rank",
  "win_rate",
].concat(["gap", "score", "excess_risk", "seconds"]);

function rank(cells) {
  const rows = groupsOf(cells, "entry").map((own) => ({
    ...Object.fromEntries(MEASURES.map((name) => [name, NaN])),
    strategy: own[0].entry,
    role: own.some((cell) => cell.reference) ? "reference" : "partial",
    tied_with_best: false,
    trials: 0,
    failed: own.filter((cell) => cell.failed).length,
    hit_step_limit: own.filter((cell) => cell.hit_step_limit).length,
    other_hardware: own.some((cell) => cell.other_hardware),
  }));
  const trials = groupsOf(onCommonTrials(cells.filter((cell) => cell.headline)), "trial").map(
    (own) => ({ ...own[0], cells: new Map(own.map((cell) => [cell.entry, cell])) }),
  );
  const leftOut = distinct(cells, "trial").size - trials.length;
  const board = { rows, trials: trials.length, leftOut, datasets: 0, method: "none", metric: null };
  if (trials.length) measure(board, trials);
  rows.sort(inRankOrder);
  return board;
}

const nanLast = (value) => (Number.isNaN(value) ? Infinity : rounded(value, 9));
const inRankOrder = (a, b) =>
  ROLES.indexOf(a.role) - ROLES.indexOf(b.role) ||
  compare(nanLast(a.rank), nanLast(b.rank)) ||
  compare(nanLast(a.gap), nanLast(b.gap));

function onCommonTrials(chosen) {
  const unscored = distinct(
    chosen.filter((cell) => Number.isNaN(cell.error)),
    "trial",
  );
  chosen = chosen.filter((cell) => !unscored.has(cell.trial));
  const rivals = groupsOf(
    chosen.filter((cell) => !cell.reference),
    "entry",
  );
  if (!rivals.length) return chosen;
  const widest = distinct(
    rivals.reduce((a, b) => (b.length > a.length ? b : a)),
    "trial",
  );
  return chosen.filter((cell) => widest.has(cell.trial));
}

function measure(board, trials) {
  const sources = groupsOf(trials, "source");
  const valueOf = (row, column) => (trial) => trial.cells.get(row.strategy)?.[column] ?? NaN;
  board.datasets = sources.length;
  if (distinct(trials, "dataset").size === 1) board.metric = trials[0].metric;
  for (const trial of trials) {
    trial.hasExcess = [...trial.cells.values()].some((cell) => !Number.isNaN(cell.excess_risk));
  }
  for (const row of board.rows) {
    const [error, excess] = [valueOf(row, "error"), valueOf(row, "excess_risk")];
    row.trials = known(trials.map(error)).length;
    row.seconds = balancedMean(sources, valueOf(row, "seconds"));
    row.excess_risk = balancedMean(sources, (trial) =>
      trial.hasExcess && error(trial) === Infinity ? Infinity : excess(trial),
    );
    if (board.metric) row.score = asError(balancedMean(sources, error), board.metric);
    if (row.role !== "reference" && row.trials === trials.length) row.role = "ranked";
  }

  const ranked = board.rows.filter((row) => row.role === "ranked");
  if (!ranked.length) return;
  const k = ranked.length;
  for (const trial of trials) {
    trial.errors = ranked.map((row) => valueOf(row, "error")(trial));
    trial.best = Math.min(...trial.errors);
    trial.ranks = trial.errors.map((own) => k + 0.5 - winsOver(own, trial));
    trial.gaps = trial.errors.map((own) => gap(own, trial.best));
  }
  for (const row of board.rows) {
    const [error, self] = [valueOf(row, "error"), row.role === "ranked"];
    const beaten = balancedMean(sources, (trial) => winsOver(error(trial), trial)) - 0.5 * self;
    row.mean_rank = 1 + k - self - beaten;
    row.win_rate = beaten / (k - self);
    row.gap = balancedMean(sources, (trial) => gap(error(trial), trial.best));
  }
  const design = designOf(sources);
  board.method = design.method;
  const shares = rate(ranked, design, trials.length);
  const { p, worseBy } = findTies(ranked, design);
  for (const row of ranked) {
    if (trials.map(valueOf(row, "error")).every((error) => error === Infinity)) {
      [row.rank, row.tied_with_best] = [NaN, false];
    }
  }
  board.versus = (a, b) => {
    const at = ranked.indexOf(a) * k + ranked.indexOf(b);
    return { share: shares[at], p: p[at], better: p[at] < SHARED.LEVEL && worseBy[at] < 0 };
  };
}

const winsOver = (own, trial) => trial.errors.reduce((total, other) => total + win(own, other), 0);

function rate(ranked, design, trials) {
  const k = ranked.length;
  const wins = new Float64Array(k * k);
  const means = blockMeans(design, ({ errors }) =>
    wins.map((_, at) => win(errors[Math.floor(at / k)], errors[at % k])),
  );
  const shares = meanOfLists(means.map(meanOfLists));
  const ratings = fitElo(shares, trials);
  const anchor = ratings[ranked.findIndex((row) => row.strategy === SHARED.ANCHOR)] ?? 0;
  const margins =
    design.method === "none" || k === 1 ? [] : eloMargins(means, shares, trials, design);
  ranked.forEach((row, i) => {
    row.elo = ratings[i] - anchor + SHARED.ANCHOR_ELO;
    [row.elo_low, row.elo_high] = [row.elo - margins[i], row.elo + margins[i]];
  });
  for (const row of ranked) {
    row.rank = 1 + ranked.filter((other) => rounded(other.elo, 6) > rounded(row.elo, 6)).length;
  }
  return shares;
}

function findTies(ranked, design) {
  const k = ranked.length;
  const [best] = [...ranked].sort(inRankOrder);
  const tests = pairedTests(design, k);
  const p = holm(tests.p, k);
  ranked.forEach((row, i) => {
    const at = i * k + ranked.indexOf(best);
    const excused = design.method === "datasets" || row.failed <= best.failed;
    row.tied_with_best = excused && (p[at] >= SHARED.LEVEL || tests.worseBy[at] < 0);
    if (design.method !== "none") row.p_vs_best = p[at];
  });
  return { p, worseBy: tests.worseBy };
}
