"""The leaderboard as Markdown and as LaTeX."""

import re
import unicodedata

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.tables import text_table
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import one_line, unavailable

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

    def line(cells: list[str]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    alignment = "".join("l" if name == "Strategy" else "r" for name in text.header)
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{_latex(' '.join([f'{title}:', *text.notes]))}}}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        line(text.header),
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
    return re.sub(r"-(?=-)", "-{}", escaped)


def _typesettable(character: str) -> str:
    """pdfLaTeX stops at a letter that its default fonts lack, so that one is spelt by number."""
    accented = "À" <= character <= "ÿ" and unicodedata.decomposition(character)
    if character.isascii() or accented or character in "ßæÆøØ":
        return character
    return f"(U+{ord(character):04X})"
