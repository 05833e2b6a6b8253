// The package `stats`, function for function; the reasons are given there. A test holds the two
// equal. A k by k matrix is a flat list here.

const win = (own, other) => (own < other ? 1 : own === other ? 0.5 : own > other ? 0 : NaN);

function gap(error, best) {
  if (error === Infinity) return 1;
  if (error === best) return 0;
  return error > best ? 1 - best / error : error / best - 1;
}

function meanOfLists(lists) {
  const total = new Array(lists[0].length).fill(0);
  for (const list of lists) for (let i = 0; i < total.length; i++) total[i] += list[i];
  return total.map((value) => value / lists.length);
}

function sumOfSquares(lists) {
  return meanOfLists(lists).map((centre, i) => sum(lists.map((list) => (list[i] - centre) ** 2)));
}

const pairs = (k, valueOf) => range(k * k).map((at) => valueOf(Math.floor(at / k), at % k));

// Student's t, through the continued fraction of the incomplete beta function.

function logGamma(x) {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

function incompleteBeta(x, a, b) {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let tail = 0;
  for (let m = 100; m >= 0; m--) {
    const even = ((m + 1) * (b - m - 1) * x) / ((a + 2 * m + 1) * (a + 2 * m + 2));
    const odd = (-(a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1));
    tail = odd / (1 + even / (1 + tail));
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / a / (1 + tail);
}

const twoSidedP = (t, freedom) => incompleteBeta(freedom / (freedom + t * t), freedom / 2, 0.5);

function criticalT(freedom) {
  let t = 0;
  for (let step = 16; step > 1e-10; step /= 2) {
    if (twoSidedP(t + step, freedom) > SHARED.LEVEL) t += step;
  }
  return t;
}

// blocks.py

function designOf(sources) {
  const many = sources.length >= SHARED.MANY_DATASETS;
  const strata = many
    ? [{ blocks: sources, share: 1, overlap: 0 }]
    : sources.map((trials) => ({
        blocks: groupsOf(trials, "split"),
        share: 1 / sources.length,
        overlap: Math.max(...distinct(trials, "overlap")),
      }));
  const fewest = Math.min(...strata.map(({ blocks }) => blocks.length - 1));
  return { method: many ? "datasets" : fewest ? "splits" : "none", strata, fewest };
}

const blockMeans = ({ strata }, valuesOf) =>
  strata.map(({ blocks }) => blocks.map((trials) => meanOfLists(trials.map(valuesOf))));

function combine({ strata, fewest }, squares) {
  const parts = strata.map(({ blocks: { length }, share, overlap }, s) =>
    squares[s].map((each) => (share ** 2 * (1 / length + overlap) * each) / (length - 1)),
  );
  const satterthwaite = (each) =>
    sum(each) > SHARED.NO_SPREAD ** 2
      ? sum(each) ** 2 / sum(each.map((part, s) => part ** 2 / (strata[s].blocks.length - 1)))
      : fewest;
  const overall = satterthwaite(parts.map(sum));
  return parts[0].map((_, i) => {
    const own = parts.map((part) => part[i]);
    return { error: Math.sqrt(sum(own)), freedom: Math.min(satterthwaite(own), overall) };
  });
}

// elo.py

const POINTS = 400 / Math.LN10;

// Gauss-Jordan on rows that end with their right-hand side; positive definite, so no pivoting.
function solve(rows) {
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  });
  return rows.map((row, i) => row.at(-1) / row[i]);
}

function fitElo(shares, trials) {
  const k = Math.sqrt(shares.length);
  let strength = range(k).fill(0);
  for (let steps = 0; steps < 100; steps++) {
    const rows = strength.map((own, i) => {
      const row = [...range(k).fill(1 / k), 0];
      strength.forEach((other, j) => {
        const expected = 1 / (1 + Math.exp(other - own));
        row[i] += expected * (1 - expected);
        row[j] -= expected * (1 - expected);
        row[k] += (trials * shares[i * k + j] + 0.5) / (trials + 1) - expected;
      });
      return row;
    });
    const step = solve(rows);
    strength = strength.map((value, i) => value + step[i]);
    if (step.every((size) => Math.abs(size) < 1e-10)) break;
  }
  return strength.map((value) => POINTS * value);
}

function eloMargins(means, whole, trials, design) {
  const squares = means.map((blocks, s) => {
    const pull = design.strata[s].share / (blocks.length - 1);
    const centre = meanOfLists(blocks);
    const without = (block) => whole.map((share, i) => share - pull * (block[i] - centre[i]));
    return sumOfSquares(blocks.map((b) => fitElo(without(b), trials).map((elo) => elo / pull)));
  });
  const [ratings, cautious] = [fitElo(whole, trials), fitElo(whole, trials / 2)];
  const least = POINTS / (1 + sum(means.map((blocks) => blocks.length)));
  return combine(design, squares).map(
    ({ error, freedom }, i) =>
      criticalT(freedom) * Math.max(Math.hypot(error, ratings[i] - cautious[i]), least),
  );
}

// ties.py

function pairedTests(design, k) {
  const across = design.method === "datasets";
  const differences = blockMeans(design, (trial) => (across ? trial.ranks : trial.gaps)).map(
    (blocks) => blocks.map((block) => pairs(k, (i, j) => block[i] - block[j])),
  );
  const worseBy = meanOfLists(differences.map(meanOfLists));
  if (design.method === "none") return { worseBy, p: worseBy.map(() => 1) };
  const squares = differences.map((each) => sumOfSquares(each).map((s) => s + across * (k + 2)));
  const p = combine(design, squares).map(({ error, freedom }, at) => {
    if (Math.abs(worseBy[at]) < SHARED.NO_SPREAD) return 1;
    if (error < SHARED.NO_SPREAD) return 0.5 ** design.fewest;
    return twoSidedP(worseBy[at] / error, k === 2 ? design.fewest : freedom);
  });
  return { worseBy, p };
}

function holm(p, k) {
  const upper = pairs(k, (i, j) => [i, j, p[i * k + j]]).filter(([i, j]) => i < j);
  const adjusted = p.map(() => 1);
  let highest = 0;
  upper.sort((a, b) => a[2] - b[2]);
  upper.forEach(([i, j, value], place) => {
    highest = Math.min(1, Math.max(highest, value * (upper.length - place)));
    adjusted[i * k + j] = adjusted[j * k + i] = highest;
  });
  return adjusted;
}
