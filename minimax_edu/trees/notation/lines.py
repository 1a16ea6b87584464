"""Trees with a node on each line: outlines, and children listed by name."""

import re
from dataclasses import dataclass, field

from minimax_edu.trees.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from minimax_edu.trees.notation.draft import (
    MINUS,
    Draft,
    ambiguous,
    decimal_or_two,
    fault,
    number_at,
    number_in,
    place,
    unquoted,
)
from minimax_edu.trees.notation.named import Rule, link
from minimax_edu.words import brief

# A spreadsheet indents with empty cells, and the `tree` command with box drawing.
INDENT = re.compile(r"(?:[\s,;│|├└─]|[`+|]--+)*+")
BULLET = re.compile(r"(?:[-*+–•◦▪‣·]|\d{1,3}[.)]|[a-z][.)])\s++(?=\S)|[•◦▪‣]|o\t")
SIGN = re.compile(r"(?<=.)(?:-{1,2}>|=>|→|[:=])")
CELL = re.compile(r'\s*+("(?:[^"]|"")*+"|[^,;\t]*+)[ ]*+(?:[,;\t]|$)')
PLAYER = "(max|min|chance)(?:imi[sz](?:er|ing))?"
TRIANGLES = str.maketrans(dict.fromkeys("▲△", "MAX ") | dict.fromkeys("▼▽", "MIN "))
TAGGED = re.compile(rf"{PLAYER}(?:\s++(.*))?|(.*\S)? ?[(\[]{PLAYER}[)\]]", re.I)
LISTED = re.compile(rf"{PLAYER}?\s*+[(\[{{](.*)[)\]}}]", re.I)


@dataclass(eq=False)
class Line:
    number: int
    column: int
    indent: int
    bulleted: bool
    text: str
    below: list["Line"] = field(default_factory=list)

    @property
    def where(self) -> str:
        return place(self.number, self.column)


def read_lines(text: str) -> Draft:
    lines = []
    for number, raw in enumerate(text.split("\n"), 1):
        start = INDENT.match(raw).end()  # type: ignore[union-attr]
        bullet = BULLET.match(raw, start)
        column = bullet.end() if bullet else start
        content = re.split(r"\s#\s+\w", raw[column:], maxsplit=1)[0].rstrip(" \t,;")
        if content.strip('"') and not re.match(r"#+\s|//", content):
            indent = len(raw[:start].expandtabs(4))
            lines.append(Line(number, column + 1, indent, bool(bullet), content))
        if len(lines) > MAX_NODES + 100:
            raise too_many()
    rules = [rule for line in lines for rule in _rules(line)]
    defined = {rule.name for rule in rules}
    names = [t for rule in rules for t, _ in rule.parts if number_in(t) is None]
    level = len({(line.indent, line.bulleted) for line in lines}) == 1
    if rules and (level or defined.intersection(names)):
        _refuse_decimal_commas(lines)
        first = next(line.number for line in lines if _rules(line))
        for line in lines:
            if line.number > first and not _rules(line):
                raise _no_value(line)
        return link(rules)
    if level or not lines:
        raise no_tree(lines[0].text if lines else "")
    _refuse_decimal_commas(lines)
    return _node(_nest(lines))


def no_tree(text: str) -> ValueError:
    found = f"{brief(text)} is not a tree" if text else "There is no tree here"
    return ValueError(f"{found}. Write one such as [[55, 13], [43, 62]].")


def _no_value(line: Line) -> ValueError:
    return fault(line.where, f"{brief(line.text)} has no value and no children.")


def _refuse_decimal_commas(lines: list[Line]) -> None:
    """Among leaves written as "E: 7", "D: 4,5" may well be one too."""
    rests = [(line, re.split("[:=]", line.text)[-1].strip()) for line in lines]
    for line, rest in rests if any(number_in(r) is not None for _, r in rests) else ():
        if re.fullmatch(r"\W?\d+,\d+", rest):
            raise decimal_or_two(line.where, rest)


def _tagged(name: str) -> tuple[str, str | None]:
    """Split "A (MAX)" or "MAX A" into the name and the player."""
    match = TAGGED.fullmatch(name.translate(TRIANGLES).strip())
    if not match:
        return unquoted(name), None
    return unquoted(match[2] or match[3] or ""), (match[1] or match[4]).lower()


def _cells(text: str) -> list[tuple[str, int]]:
    """The parts of a list with their offsets, whatever separates them."""
    if not re.search(r'[,;\t"]', text) and number_in(text) is None:
        return [(match[0], match.start()) for match in re.finditer(r"\S+", text)]
    cells, at = [], 0
    while at < len(text):
        match = CELL.match(text, at)
        cell, start = (match[1], match.start(1)) if match else (text[at:], at)
        cells.append((unquoted(cell), start))
        at = match.end() if match else len(text)
    return cells


def _rules(line: Line) -> list[Rule]:
    """One line may hold several, as "D = 4, E = 7" does."""
    pieces = re.split(r"[,;](?=\s*+\w++\s*+(?:[:=→]|->))", line.text)
    rules = [_rule(line, piece) for piece in pieces]
    whole = rules if all(rules) else [_rule(line, line.text)]
    return [rule for rule in whole if rule]


def _rule(line: Line, text: str) -> Rule | None:
    signs = list(SIGN.finditer(text))
    sign = signs[-1] if signs else re.search(r"[,;\t]", text)
    if not sign or not (rest := text[sign.end() :].strip()):
        return None
    name, player = _tagged(text[: sign.start()])
    listed = LISTED.fullmatch(rest)
    if listed:
        rest, player = listed[2], listed[1].lower() if listed[1] else player
    start = line.column + max(0, line.text.rfind(rest))
    parts = [(part, place(line.number, start + at)) for part, at in _cells(rest)]
    for part, where in parts:
        if not part:
            raise fault(where, "a value is missing here.")
    name = name or text[: sign.start()].strip()
    return (
        Rule(line.where, name, player, parts, bool(listed), sign[0] not in (":", "="))
        if parts
        else None
    )


def _nest(lines: list[Line]) -> Line:
    """Hang each line under the nearest one above it that is indented less."""
    tops: list[Line] = []
    stack: list[Line] = []
    for line in lines:
        popped = None
        while stack and stack[-1].indent >= line.indent:
            popped = stack.pop()
        if stack and popped and popped.indent != line.indent:
            raise fault(line.where, "this line is indented like none above it.")
        (stack[-1].below if stack else tops).append(line)
        stack.append(line)
        if len(stack) > MAX_LEVELS + 1:
            raise too_deep()
    while len(tops) > 1 and not tops[0].below and not tops[0].bulleted:
        if len(tops) > 2 and all(line.bulleted for line in tops[1:]):
            tops[0].below, tops[1:] = tops[1:], []  # a heading over its branches
        elif number_in(tops[0].text) is None:
            del tops[0]  # a title
        else:
            break
    if len(tops) > 1:
        raise fault(
            tops[1].where,
            f"{brief(tops[0].text)} and {brief(tops[1].text)} could be two trees, or "
            "two branches of one. Put one root above them, and indent the rest.",
        )
    return tops[0]


def _node(line: Line) -> Draft:
    draft = Draft(line.where, number_in(unquoted(line.text)))
    rule = None if draft.value is not None else _rule(line, line.text)
    values = [number_in(text) for text, _ in rule.parts] if rule else [None]
    if line.below:
        # A value here was backed up by hand, and will be worked out again.
        if rule and None not in values:
            draft.name, draft.player = _tagged(rule.name)[0], rule.player
        elif draft.value is None:
            draft.name, draft.player = _tagged(line.text.removesuffix(":"))
        draft.value, draft.children = None, [_node(below) for below in line.below]
    elif rule:
        leaves = [Draft(where, number_at(text, where)) for text, where in rule.parts]
        draft.name, draft.player = rule.name, rule.player
        if len(leaves) > 1 or rule.is_list:
            draft.children = leaves
        else:
            draft.value = leaves[0].value
    elif draft.value is None:
        name, _, last = line.text.rpartition(" ")
        last = last.strip("()[]")
        if name.endswith(tuple(MINUS)):
            raise ambiguous(
                line.where, line.text, last, f"minus {last}", 'Put ":" after the name.'
            )
        if name.lower() in ("leaf", "node", "move", "child"):  # "Leaf 1" is a name
            raise _no_value(line)
        if last[:1].isalpha() and number_in(last) is None and last.lower() != "nan":
            raise _no_value(line)
        draft.name, draft.value = unquoted(name), number_at(last, line.where)
    draft.name = draft.name or None
    return draft
