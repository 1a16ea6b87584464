"""Tell which notation a text is in."""

import re
from itertools import islice

from minimax_edu.trees.limits import MAX_BYTES, MAX_NODES, too_long, too_many
from minimax_edu.trees.notation.brackets import OPEN, Parser
from minimax_edu.trees.notation.draft import MINUS, PLAYERS, Draft
from minimax_edu.trees.notation.flat import Branching, grouped, is_flat, read_flat
from minimax_edu.trees.notation.items import draft_of
from minimax_edu.trees.notation.lines import no_tree, read_lines

_NAME = r'(?:"(?:[^"\\\n]|\\.)*+"|\w++)'
# An optional label, an optional head, and a bracket with more than words in it.
START = re.compile(
    r"^[ \t]*+(?:\(?\w{1,2}[.)] +(?=[\[{]|\(\(|(?i:max|min)))?"
    rf"(?P<tree>)(?:(?P<label>{_NAME}|\w++\(\w*+\)|"
    rf"[^\W\d][\w .]*+)[ \t]*+(?P<sign>[:=])\s*+)?"
    rf"(?P<head>(?![\d]){_NAME}[ \t]*+)?"
    rf"(?!<[^{MINUS}<\d\s+.∞])(?P<open>[{re.escape(OPEN)}])"
    r"(?!(?!inf)[^\W\d]++[)\]>]|/)",
    re.MULTILINE,
)
# "Question (3)" or "(a) Solve this [10 marks]": words, and no bracket in a bracket.
TITLE = re.compile(r"(?=.*?[^\W\d])(?:[^()\[\]{}]++|[(\[][\w ./-]*+[)\]])++")
PLAYER = r"(?:\b(?i:max|min|chance)\b)"


def read_text(text: str, branching: Branching | None) -> Draft:
    if len(text) > MAX_BYTES:
        raise too_long()
    text = re.sub("\r\n?|[\u2028\u2029\x85\x0b\x0c]", "\n", text)
    text = re.sub("[\u00a0\u2007\u2009\u202f]", " ", text)
    text = re.sub(r"^[\ufeff\u200b]+|^```.*|\x1a\Z", "", text, flags=re.MULTILINE)
    if re.search(r"\\m(ax|in)\b", text):  # a formula in LaTeX
        latex = r"\\(?:left|right|big|Big)\b|\\,|\$|\\(?=m(?:ax|in)\b|[{}])"
        text = re.sub(latex, lambda match: " " * len(match[0]), text)
    if not text.strip():
        raise no_tree("")
    start = _start_of_brackets(text)
    if start is not None:
        item = Parser(text).parse(start)
        said = str(item.key or item.name).lower()
        if said in PLAYERS and not item.player:  # as in "MIN: [4, 7]"
            item.player, item.name = said, None
        if not item.quoted and not (item.player and (item.name or "").isupper()):
            item.name = None  # "tree = ..." names a variable, not the root
        return with_branching(draft_of(item), branching)
    # No node takes more than a few words, so this many need not be read.
    if next(islice(re.finditer(r"[^\s,;]++", text), 4 * MAX_NODES, None), None):
        raise too_many()
    if branching is not None or is_flat(text):
        return read_flat(text, branching)
    return read_lines(text)


def with_branching(draft: Draft, branching: Branching | None) -> Draft:
    if branching is None:
        return draft
    if any(child.children or child.move is not None for child in draft.children):
        raise ValueError(
            "branching= is for a flat row of leaves; this tree has a shape."
        )
    root = grouped(draft.children or [draft], branching)
    root.player = draft.player
    return root


def _start_of_brackets(text: str) -> int | None:
    """Where a tree in brackets begins. Whatever stands above it is a title."""
    end = len(re.sub(r"(?m)^[ \t]*+#.*", lambda m: " " * len(m[0]), text).rstrip())
    for match in START.finditer(text):
        line_end = text.find("\n", match.end()) + 1 or len(text)
        line, more = text[match.start() : line_end].strip(), line_end < end
        if more and TITLE.fullmatch(line) and not re.search(PLAYER, line):
            continue
        label, head = match["label"], match["head"]
        if head and not re.search(r"[\d∞]|inf|" + PLAYER, text):
            return None  # such as a line of code
        above = text[: match.start()].split("\n")[-2:]
        indented = match[0][0] in " \t" and above[0].strip()
        if (label and _is_a_rule(label, line, text)) or ((label or head) and indented):
            return None
        if label and label.strip().lower() in PLAYERS and not head:
            return match.start("tree")
        if label and (match["sign"] == ":" or not re.fullmatch(_NAME, label)):
            return match.start("head" if head else "open")
        return match.start("tree")
    return None


def _is_a_rule(label: str, line: str, text: str) -> bool:
    """Whether it names others, as "A = MAX(B, C)" does, or another line names it."""
    names_others = r"[(\[{,]\s*+(?!inf|nan|null|true|false)[^\W\d]\w*+\s*+[,)\]}]"
    is_named = rf"(?m)^\w[^\n:=>→]*+[:=>→].*(?<![\w\"]){re.escape(label.strip())}\b"
    others = text.replace(line, "", 1)
    return bool(
        others.strip()
        and (
            re.search(names_others, line.partition(label)[2])
            or re.search(is_named, others)
        )
    )
