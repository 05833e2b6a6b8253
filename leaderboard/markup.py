"""The leaderboard as Markdown and as LaTeX."""

import re
import unicodedata
from textwrap import wrap

import pandas as pd

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.by_dataset import dataset_table
from missmark.leaderboard.tables import TextTable, text_table
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import one_line, unavailable

PAGE_WIDTH = 78  # characters of a table that fit across an article's page
HEADING_WIDTH = 15
TABLES_BEFORE_A_BREAK = 12  # LaTeX can hold back only so many tables

_PREAMBLE = "% Needs \\usepackage{booktabs}\n"
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # After the `\\` that ends a row, a bare star or bracket would be read as its argument.
    **{character: f"{{{character}}}" for character in "*[]"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': "''",
    "†": r"\dag{}",
    "±": r"$\pm$",
}


def markdown(board: Leaderboard, title: str) -> str:
    text = text_table(board)

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(map(_markdown, cells))} |"

    rule = "|".join(":--" if name == "Strategy" else "--:" for name in text.header)
    parts = [f"# {_markdown(title)}"]
    if board.unavailable:
        parts.append(f"**{_markdown(unavailable(board.unavailable))}**")
    parts += map(_paragraph, verdict(board).paragraphs)
    for heading, rows in text.sections.items():
        parts += [f"## {heading}"] if heading else []
        parts.append("\n".join([line(text.header), f"|{rule}|", *map(line, rows)]))
    return "\n\n".join([*parts, _paragraph(text.notes)]) + "\n"


def latex(board: Leaderboard, title: str) -> str:
    """A table to `\\input`; it needs the booktabs package."""
    text = text_table(board)
    # The page has no room for the mean rank, which says no more than the wins.
    columns = [column for column, name in enumerate(text.header) if name != "Mean rank"]
    return _PREAMBLE + _latex_table(text, _title(board, title), columns)


def latex_by_dataset(means: pd.DataFrame, board: Leaderboard, title: str) -> str:
    """The table of `by_dataset`, cut into as many tables as it takes to fit the page."""
    text = dataset_table(means, board)
    longest_lines = [max(_heading_lines(name), key=len) for name in text.header]
    rows = [longest_lines, *(row for section in text.sections.values() for row in section)]
    widths = [2 + max(map(len, column)) for column in zip(*rows, strict=True)]
    parts: list[list[int]] = []
    for column in range(1, len(widths)):
        if not parts or sum(widths[each] for each in [*parts[-1], column]) > PAGE_WIDTH:
            parts.append([0])
        parts[-1].append(column)
    tables = [
        _latex_table(text, _title(board, f"{title}, by data set"), columns)
        + "\\clearpage\n" * (count % TABLES_BEFORE_A_BREAK == 0)
        for count, columns in enumerate(parts, start=1)
    ]
    return _PREAMBLE + "".join(tables)


def _title(board: Leaderboard, title: str) -> str:
    return f"{title}: {unavailable(board.unavailable)}".rstrip()


def _heading_lines(name: str) -> list[str]:
    return wrap(name, HEADING_WIDTH, break_long_words=False, break_on_hyphens=False)


def _latex_heading(name: str) -> str:
    lines = list(map(_latex, _heading_lines(name)))
    return lines[0] if len(lines) == 1 else r"\shortstack[r]{" + r"\\".join(lines) + "}"


def _latex_table(text: TextTable, title: str, columns: list[int]) -> str:
    def line(row: list[str]) -> str:
        cells = [
            rf"\textbf{{{_latex(row[i])}}}" if (row[0], i) in text.bold else _latex(row[i])
            for i in columns
        ]
        return " & ".join(cells) + r" \\"

    alignment = "".join("l" if text.header[i] == "Strategy" else "r" for i in columns)
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\caption{{{_latex(' '.join([title, *text.notes]))}}}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        " & ".join(_latex_heading(text.header[i]) for i in columns) + r" \\",
    ]
    for heading, rows in text.sections.items():
        lines.append(r"\midrule")
        if heading:
            lines.append(rf"\multicolumn{{{len(alignment)}}}{{l}}{{\emph{{{heading}}}}} \\")
        lines += map(line, rows)
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", r"\end{table}", ""])


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", one_line(text))


def _paragraph(sentences: list[str]) -> str:
    # A name at the start of a line could open a list.
    text = _markdown(" ".join(sentences)).lstrip()
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)


def _latex(text: str) -> str:
    escaped = "".join(_LATEX.get(c) or _typesettable(c) for c in one_line(text))
    signed = re.sub(r"(?<![^ (])-(?=\d)", "$-$", escaped)
    return re.sub(r"-(?=-)", "-{}", signed)


def _typesettable(character: str) -> str:
    """pdfLaTeX stops at a letter that its default fonts lack, so that one is spelt by number."""
    accented = "À" <= character <= "ÿ" and unicodedata.decomposition(character)
    if character.isascii() or accented or character in "ßæÆøØ":
        return character
    return f"(U+{ord(character):04X})"
