"""Builds HTML. Every string is escaped, unless this module made it."""

import json
from collections.abc import Iterable
from html import escape

from morphfst.workbench.layout import Section, Value, format_value


class Html(str):
    """Markup that is ready for the page."""


def join(children: Iterable[str]) -> Html:
    """Text is escaped, and what is already `Html` is not."""
    return Html("".join(child if isinstance(child, Html) else escape(child) for child in children))


def element(name: str, /, *children: str, **attributes: object) -> Html:
    """`class_` is the attribute `class`, and `aria_label` is `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{join(children)}</{name}>")


def data(value: object, id: str) -> Html:
    """JSON for the page's script. With no `<` in it, nothing can end its element early."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return element("script", Html(text), type="application/json", id=id)


def table(section: Section, class_: str = "list") -> Html:
    """Without its title. A wide one scrolls by itself."""
    numeric = [not isinstance(value, str) for value in section.rows[0]] if section.rows else []

    def row(tag: str, values: Iterable[Value]) -> Html:
        cells = (
            element(tag, format_value(value), **({"class_": "number"} if is_number else {}))
            for value, is_number in zip(values, numeric, strict=False)
        )
        return element("tr", *cells)

    head = [element("thead", row("th", section.header))] if any(section.header) else []
    body = element("tbody", *(row("td", values) for values in section.rows))
    return element("div", element("table", *head, body, class_=class_), class_="scroll")
