"""XML or JSON as one kind of tree, within bounds."""

import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from saves.errors import FileError

DEEPEST = 64
MOST_ELEMENTS = 400_000
KINDS = ("gameSystem", "catalogue", "roster")
_DECLARED = re.compile(rb"""<\?xml[^>]{0,100}encoding=["'](iso-8859-1|windows-1252)""", re.I)


class _TooMuch(Exception):
    pass


class _BoundedTree(TreeBuilder):
    """It drops namespaces, which differ between kinds of file."""

    depth = count = 0

    def enter(self) -> None:
        self.depth, self.count = self.depth + 1, self.count + 1
        if self.depth > DEEPEST:
            raise _TooMuch(f"it is nested over the limit of {DEEPEST} deep")
        if self.count > MOST_ELEMENTS:
            raise _TooMuch(f"it holds over the limit of {MOST_ELEMENTS:,} elements")

    def start(self, tag: Any, attrs: Any) -> Element:
        self.enter()
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: Any) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def parse(data: bytes, source: str) -> Element:
    """The root is a game system, a catalogue or a roster."""
    text = _decoded(data, source).lstrip("\ufeff \t\r\n")
    if not text:
        raise FileError(source, "the file is empty")
    try:
        root = _json(text) if text[0] in "{[" else _xml(text) if text[0] == "<" else None
    except _TooMuch as error:
        raise FileError(source, str(error)) from None
    except RecursionError:
        raise FileError(source, f"it is nested over the limit of {DEEPEST} deep") from None
    except DefusedXmlException:
        raise FileError(source, "it declares a DTD or entities, which are not read") from None
    except (ParseError, ValueError) as error:
        form = "XML" if text[0] == "<" else "JSON"
        raise FileError(source, f"broken {form}, or cut short: {str(error)[:200]}") from None
    if root is None or root.tag not in KINDS:
        raise FileError(source, "this is not a BattleScribe game system, catalogue or roster")
    return root


def _decoded(data: bytes, source: str) -> str:
    encoding = json.detect_encoding(data)  # by a mark or by zero bytes, which serves XML too
    try:
        return data.decode("cp1252" if _DECLARED.match(data) else encoding)
    except UnicodeDecodeError:
        problem = f"this is not {encoding.upper()} text; save it as UTF-8 if it is BattleScribe's"
        raise FileError(source, problem) from None


def _xml(text: str) -> Element:
    parser = DefusedXMLParser(target=_BoundedTree(), forbid_dtd=True)
    parser.feed(text)
    root: Element = parser.close()
    return root


def _json(text: str) -> Element | None:
    table = json.loads(text)
    for kind in KINDS:
        if isinstance(table, dict) and isinstance(table.get(kind), dict):
            return _filled(Element(kind), table[kind], _BoundedTree())
    return None


def _filled(element: Element, table: dict[str, Any], bounds: _BoundedTree) -> Element:
    """New Recruit writes BattleScribe's elements as lists, and their text as "$text"."""
    bounds.enter()
    for key, value in table.items():
        if isinstance(value, list | dict):
            holder = SubElement(element, key)
            bounds.enter()
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, dict):
                    _filled(SubElement(holder, key.removesuffix("s")), item, bounds)
            bounds.depth -= 1
        elif value is not None:
            word = value if isinstance(value, str) else json.dumps(value)
            if key == "$text":
                element.text = word
            else:
                element.set(key, word)
    bounds.depth -= 1
    return element


def children(element: Element, *holders: str) -> Iterator[Element]:
    """What the named lists hold, in the order of the names."""
    for name in holders:
        for holder in element.iterfind(name):
            yield from holder
