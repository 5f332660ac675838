"""The coverage curve: the share of tokens that the most frequent lemmas cover."""

import math
from collections.abc import Sequence
from itertools import accumulate

from morphfst.workbench.page.markup import Html, element

WIDTH, HEIGHT = 720, 320
LEFT, RIGHT, TOP, BOTTOM = 52, 690, 14, 272
POINTS = 150


def curve(lemmas: Sequence[tuple[float, bool]], caption: str) -> Html:
    """Each lemma comes as its tokens, and whether the lexicon lists it."""
    if len(lemmas) < 2:
        return Html()
    ranked = sorted(lemmas, key=lambda lemma: -lemma[0])
    total = sum(tokens for tokens, _ in ranked)
    ranks = sorted({round(len(ranked) ** (step / POINTS)) for step in range(POINTS + 1)})

    def x(rank: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log(rank, len(ranked)), 1)

    def y(share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    shapes = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        shapes.append(element("line", x1=LEFT, x2=RIGHT, y1=y(share), y2=y(share)))
        shapes.append(element("text", f"{share:.0%}", x=LEFT - 8, y=y(share) + 4, text_anchor="end"))
    for rank in (10**power for power in range(len(str(len(ranked))))):
        shapes.append(element("line", x1=x(rank), x2=x(rank), y1=TOP, y2=BOTTOM))
        shapes.append(element("text", f"{rank:,}", x=x(rank), y=BOTTOM + 18, text_anchor="middle"))
    shapes.append(element("text", "most frequent lemmas", x=WIDTH // 2, y=HEIGHT - 6, text_anchor="middle"))
    legend = []
    for name, label in (("all", f"all {len(ranked):,} lemmas"), ("listed", "those in lexicon.tsv")):
        sums = list(accumulate(tokens * (is_listed or name == "all") for tokens, is_listed in ranked))
        points = " ".join(f"{x(rank)},{y(sums[rank - 1] / total)}" for rank in ranks)
        shapes.append(element("polyline", points=points, class_=name))
        legend.append(element("span", f"{label}: {sums[-1] / total:.1%} of tokens", class_=f"key {name}"))
    drawing = element(
        "svg", *shapes, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label="Coverage curve"
    )
    return element("figure", drawing, element("figcaption", *legend, element("p", caption)))
