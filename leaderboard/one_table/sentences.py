"""The findings in a few plain sentences, for the terminal and the page."""

import math

from missmark.data.diagnosis.holes import MOST_COLUMNS
from missmark.leaderboard.one_table.findings import BASELINE, ROWS, Findings
from missmark.leaderboard.one_table.outages import FEWER, MORE, USUAL, Outages
from missmark.leaderboard.verdict import SMALL_GAP
from missmark.leaderboard.wording import METRIC_NAMES, listed, one_line, percent, significant

MOST_NAMES = 6
FAMILIAR = ("accuracy", "auc", "pr_auc", "r2", "mae")
MAR_OR_MNAR = "No table can show whether holes depend on the values they hide (MAR or MNAR)."


def summary(found: Findings) -> dict[str, str]:
    """A paragraph under each label that has anything to say."""
    parts = {"Scores": _scores(found), "Holes": _holes(found), "Outages": _outages(found)}
    return {label: one_line(" ".join(part)) for label, part in parts.items() if part}


def score(value: float) -> str:
    return f"{value:z.3f}" if 0.01 <= abs(value) < 10 or not value else significant(value, 3)


def _scores(found: Findings) -> list[str]:
    if not found.leaders or (best := found.leaders[0]) not in found.scores.index:
        return []
    own = found.scores.loc[best].dropna()
    metrics = [name for name in dict.fromkeys([found.metric, *FAMILIAR]) if name in own]
    sentences = [f"{best} has {listed([f'{METRIC_NAMES[m]} {score(own[m])}' for m in metrics])}."]
    if BASELINE in found.scores.index:
        baseline = [score(found.scores.loc[BASELINE, name]) for name in metrics]
        sentences.append(f"Ignoring the features gives {listed(baseline)}.")
    if all(rows in own for rows in ROWS):
        each = listed([f"{score(own[rows])} on {rows} rows" for rows in ROWS])
        sentences.append(f"Its {METRIC_NAMES[found.metric]} is {each}.")
    if found.class_shares:
        shares = sorted(found.class_shares.items(), key=lambda pair: -pair[1])
        balance = [f"{name} ({percent(share)})" for name, share in shares]
        sentences.append(f"The classes are {listed(balance, 4)}.")
        if calibration := found.calibration.get(best):
            sentences.append(
                f"Its probabilities are off by {100 * calibration['gap']:.1f} points on average, "
                f"where chance alone gives {100 * calibration['gap_by_chance']:.1f}."
            )
    return sentences


def _holes(found: Findings) -> list[str]:
    def named(question: str, answer: bool | None) -> str:
        holes = [hole for hole in found.holes if hole[question] is answer]
        holes.sort(key=lambda hole: hole[f"p_{question}"] if answer else 0)
        return listed([hole["column"] for hole in holes], MOST_NAMES)

    informative, cleared, untested = (named("informative", each) for each in (True, False, None))
    sentences, predict = [], f"predict {found.target} beyond the observed values"
    if informative:
        sentences.append(f"The holes of {informative} {predict}, so keep the mask.")
        sentences += [f"There is no sign of that for {cleared}."] if cleared else []
    elif cleared:
        sentences.append(f"There is no sign that the holes of {cleared} {predict}.")
    if dependent := named("depends_on_others", True):
        sentences.append(f"Other columns predict the holes of {dependent}, so those are not MCAR.")
    elif informative or cleared:
        sentences.append("No column's holes could be predicted from the other columns.")
    if untested:
        capped = sum(hole["informative"] is not None for hole in found.holes) >= MOST_COLUMNS
        why = (
            f"beyond the cap of {MOST_COLUMNS} columns" if capped else "for too few holes or values"
        )
        sentences.append(f"Not tested, {why}: {untested}.")
    return sentences + [MAR_OR_MNAR] * bool(informative or cleared)


def _outages(found: Findings) -> list[str]:
    sentences = _losses(found.outages) if found.outages else []
    if found.outage_failures:
        sentences.append(f"{listed(list(found.outage_failures))} failed when the holes changed.")
    return sentences


def _losses(outages: Outages) -> list[str]:
    first, steadiest, name = outages.entries[0], outages.steadiest, METRIC_NAMES[outages.metric]
    worst, own = outages.worst(first), outages.scores[outages.metric][first]
    changes = [
        f"{METRIC_NAMES[metric]} from {score(table[first][USUAL])} to {score(table[first][worst])}"
        for metric, table in outages.scores.items()
        if metric in (outages.metric, *FAMILIAR)
    ]
    sentences = [f"Losing {outages.column(worst)} would hurt {first} most: {listed(changes)}."]
    if len(outages.entries) > 1:
        sentence = f"Of the {len(outages.entries)} leading strategies, {steadiest} suffers least"
        if steadiest != first:
            least = outages.scores[outages.metric][steadiest][outages.worst(steadiest)]
            at_worst = outages.errors.max()
            sentence += f", with {name} {score(least)} at worst"
            if at_worst[first] <= (1 + SMALL_GAP) * at_worst[steadiest]:
                sentence += ", but the difference is small"
        sentences.append(sentence + ".")
    usual, more, fewer = map(percent, outages.shares)
    if outages.shares[MORE] > outages.shares[USUAL]:
        sentence = f"With {more} of cells missing in place of {usual}, {first} has {name} "
        sentence += score(own[MORE])
        if not math.isnan(own[FEWER]):
            how = "with" if outages.fewer_by == "restoring" else "on fuller rows, with"
            sentence += f"; {how} {fewer}, it has {score(own[FEWER])}"
        sentences.append(sentence + ".")
    return sentences
