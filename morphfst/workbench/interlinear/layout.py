"""Sets out a glossed sentence as aligned text, as LaTeX or as HTML. Whatever the words hold stays text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

from morphfst.text.terminal import harmless, width
from morphfst.workbench.interlinear.glosser import Piece

LINE_WIDTH = 72  # characters; about what a page holds
GAP = 2
LABEL = re.compile(r"[A-Z]+(?![a-z])")

LATEX_OPENING = r"""% !TEX program = xelatex
% XeLaTeX and LuaLaTeX take any script that the font has; pdfLaTeX takes only Latin letters.
\documentclass{article}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
  \IfFontExistsTF{Noto Serif}{\setmainfont{Noto Serif}}{%
  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{%
  \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}}}}
\fi
% To use the examples in another document, copy these three definitions.
\newcommand{\igtlabel}[1]{{\footnotesize #1}}
\newcommand{\igtword}[2]{\begin{tabular}[t]{@{}l@{}}\itshape #1\\{}#2\strut\end{tabular}\hskip .8em\relax}
\newenvironment{igt}[2]
  {\begin{list}{(#1)}{\leftmargin 4em \labelwidth 3.5em}\raggedright
   \item\relax #2\par\nopagebreak\lineskip 1ex}
  {\end{list}}
\begin{document}
\noindent\mbox{}

"""
LATEX_CLOSING = "\\end{document}\n"
LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "'": r"\textquotesingle{}"}
)
LATEX_LIGATURE = re.compile(r"([-,<>])(?=\1)")
HTML_OPENING = (
    '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n<title>Interlinear text</title>\n</head>\n'
    '<body style="font-family:serif">\n'
)
HTML_CLOSING = "</body>\n</html>\n"
HTML_CELL = '<td style="padding:0 9pt 0 0;white-space:nowrap;vertical-align:top">'


@dataclass
class Column:
    """A token with the punctuation that touches it, over its gloss."""

    text: str
    gloss: list[tuple[str, bool]]  # runs of text, and whether each holds labels

    @classmethod
    def of(cls, token: str, words: Sequence[Sequence[Piece]]) -> "Column":
        """Clitics follow `=` (rule 2). Words that are fused, as in `del`, share one gloss (rule 4)."""
        letters = "".join([piece.text for word in words for piece in word])
        is_fused = letters != token and _bare(letters) != _bare(token)
        text, gloss, rest = "", list[tuple[str, bool]](), token
        for word in words:
            for place, piece in enumerate(word):
                joint = "" if not gloss else "." if is_fused else "-" if place else "="
                text, rest = text + joint + rest[: len(piece.text)], rest[len(piece.text) :]
                gloss += [(joint + piece.meaning, False), (piece.labels, True)]
        return cls(token if is_fused else text, gloss)

    @cached_property
    def plain_gloss(self) -> str:
        return "".join(text for text, _ in self.gloss)

    @cached_property
    def room(self) -> int:
        return max(width(harmless(self.text)), width(harmless(self.plain_gloss))) + GAP


def as_text(number: int, sentence: str, columns: Sequence[Column]) -> str:
    """A numbered example, aligned with spaces."""
    label = f"({number}) "
    blocks = []
    for line in _lines(columns):
        rows = [[harmless(c.text) for c in line], [harmless(c.plain_gloss) for c in line]]
        padded = (
            "".join(cell + " " * (c.room - width(cell)) for cell, c in zip(row, line, strict=True))
            for row in rows
        )
        blocks.append("".join((" " * len(label) + row).rstrip() + "\n" for row in padded))
    return f"{label}{harmless(sentence)}\n" + "\n".join(blocks) + "\n"


def as_latex(number: int, sentence: str, columns: Sequence[Column]) -> str:
    """A numbered example in the document's `igt` environment."""
    lines = [f"\\begin{{igt}}{{{number}}}{{{_latex(sentence)}}}"]
    for column in columns:
        gloss = "".join(
            LABEL.sub(r"\\igtlabel{\g<0>}", _latex(text)) if has_labels else _latex(text)
            for text, has_labels in column.gloss
        )
        lines.append(f"  \\igtword{{{_latex(column.text)}}}{{{gloss}}}%")
    return "\n".join([*lines, "\\end{igt}\n\n"])


def as_html(number: int, sentence: str, columns: Sequence[Column]) -> str:
    """Tables with their styles inside them, since a word processor keeps nothing else of a layout."""
    parts = [f'<p style="margin:12pt 0 3pt 0">({number}) {_html(sentence)}</p>\n']
    for place, line in enumerate(_lines(columns)):
        texts = "".join(f"{HTML_CELL}<i>{_html(column.text)}</i></td>" for column in line)
        glosses = "".join(f"{HTML_CELL}{_html_gloss(column)}</td>" for column in line)
        if place:  # or a word processor would join the two tables
            parts.append('<p style="margin:0;font-size:4pt">&nbsp;</p>\n')
        parts.append(
            f'<table style="border-collapse:collapse">\n<tr>{texts}</tr>\n<tr>{glosses}</tr>\n</table>\n'
        )
    return "".join(parts)


def _bare(text: str) -> list[str]:
    """Without capitals and accents, which a word may gain before a clitic."""
    return [unicodedata.normalize("NFD", character)[0].lower() for character in text]


def _lines(columns: Sequence[Column]) -> Iterator[Sequence[Column]]:
    start = used = 0
    for end, column in enumerate(columns):
        if end > start and used + column.room > LINE_WIDTH + GAP:
            yield columns[start:end]
            start, used = end, 0
        used += column.room
    yield columns[start:]


def _latex(text: str) -> str:
    return LATEX_LIGATURE.sub(r"\1{}", harmless(text).translate(LATEX_ESCAPES))


def _html(text: str) -> str:
    return escape(harmless(text))


def _html_gloss(column: Column) -> str:
    def small(label: re.Match[str]) -> str:
        return f'<span style="font-variant:small-caps">{label[0].lower()}</span>'

    return "".join(
        LABEL.sub(small, _html(text)) if has_labels else _html(text) for text, has_labels in column.gloss
    )
