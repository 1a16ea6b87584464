"""A tree given as rules, each of which lists one node's children or its value."""

from collections import Counter
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from minimax_edu.trees.graph_checks import describe_cycle
from minimax_edu.trees.notation.draft import Draft, fault, number_at, number_in
from minimax_edu.words import brief


@dataclass
class Rule:
    where: str
    name: str
    player: str | None
    parts: list[tuple[str, str]]  # each with where it stands
    is_list: bool  # even one number is then a child, and not the node's own value
    is_edge: bool = False  # written with an arrow, so the name may have more of them


def link(rules: list[Rule]) -> Draft:
    rules = _without_titles(rules)
    nodes = {rule.name: Draft(rule.where, name=rule.name) for rule in reversed(rules)}
    uses = Counter(rule.name for rule in rules)
    # Where the root is called 1, numbers are names.
    numbered = number_in(rules[0].name) is not None
    for rule in rules:
        node = nodes[rule.name]
        node.player = rule.player or node.player
        own = number_in(rule.parts[0][0]) if len(rule.parts) == 1 else None
        own = None if rule.is_list or (rule.is_edge and uses[rule.name] > 1) else own
        if node.value is not None or (own is not None and node.children):
            raise fault(rule.where, f"{brief(rule.name)} is given twice.")
        node.value = own
        for text, where in rule.parts if own is None else ():
            if text in nodes and (numbered or number_in(text) is None):
                node.children.append(nodes[text])
            elif text[:1].isalpha() and text.lower() not in ("nan", "inf", "infinity"):
                raise fault(where, f"{brief(text)} has no value and no children.")
            else:
                node.children.append(Draft(where, number_at(text, where)))
    below = {id(child) for node in nodes.values() for child in node.children}
    roots = [n for n in reversed(nodes.values()) if id(n) not in below]
    if len(roots) > 1:
        raise fault(
            roots[1].where,
            f"nothing leads to {brief(roots[0].name)} or to {brief(roots[1].name)}, so "
            "either could be the root. Make one a child, or check the spelling.",
        )
    _refuse_cycles(nodes)
    return roots[0]


def _refuse_cycles(nodes: dict[str, Draft]) -> None:
    children = {
        name: [child.name for child in node.children if child.name is not None]
        for name, node in nodes.items()
    }
    try:
        TopologicalSorter(children).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise fault(nodes[cycle[0]].where, describe_cycle(cycle[:-1])) from None


def _without_titles(rules: list[Rule]) -> list[Rule]:
    """Drop lines above the tree that look like rules, as "Course: AI" does."""
    defined = {rule.name for rule in rules}
    used = {text for rule in rules for text, _ in rule.parts}

    def is_title(rule: Rule) -> bool:
        texts = [text for text, _ in rule.parts]
        leaves = len(texts) > 1 and all(number_in(t) is not None for t in texts)
        return rule.name not in used and not leaves and not defined.intersection(texts)

    first = next((i for i, rule in enumerate(rules) if not is_title(rule)), None)
    if first is None:  # no rule leads to another, so there is no telling
        valued = [rule for rule in rules if number_in(rule.parts[0][0]) is not None]
        return valued if len(valued) > 1 else rules[-1:]
    return rules[first:]
