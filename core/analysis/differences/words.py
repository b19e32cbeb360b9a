"""A comparison in plain sentences, and as plain data. A large p never means "the same"."""

from typing import Any

import numpy as np

from ..columns import kind_of
from ..summary import number
from .records import TINY, Comparison, Estimate, Test


def p_words(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def percent(share: float) -> str:
    return f"{share:.0%}" if 0.1 <= share <= 0.99 or share in (0, 1) else f"{share:.1%}"


def apart(*values: float) -> list[str]:
    """Numbers with enough digits to show how they differ."""
    spread, size = max(values) - min(values), max(map(abs, values))
    if not 0 < spread < size / 20:
        return [number(value) for value in values]
    return [f"{value:,.{max(1 - int(np.floor(np.log10(spread))), 0)}f}" for value in values]


def _interval(low: float, high: float) -> str:
    return f" (95% interval {' to '.join(apart(low, high))})" if np.isfinite(low + high) else ""


def _test_words(test: Test) -> str:
    df = " and ".join(f"{each:,.1f}".removesuffix(".0") for each in test.df)
    parts = [test.symbol and f"{test.symbol} = {number(test.statistic)}", df and f"df = {df}"]
    return f"{test.name}: {', '.join(filter(None, [*parts, p_words(test.p)]))}."


def answer(found: Comparison) -> str:
    """The one sentence to take away: which way, how much, and how sure."""
    target, by = found.contrast.target, found.contrast.by
    if found.kind == "slope":
        r, slope, _ = found.effects
        unit = "day" if kind_of(found.rows[by]) == "date" else "unit"
        low, high = sorted(np.sign(slope.value or 1) * np.array([slope.low, slope.high]))
        return (
            f"With each {unit} more of “{by}”, “{target}” is on average "
            f"{number(abs(slope.value))} {'lower' if slope.value < 0 else 'higher'}"
            f"{_interval(low, high)}. Their correlation is {r.value:z.2f}"
            f" ({r.low:z.2f} to {r.high:z.2f})."
        )
    sizeable = [group for group in found.groups if group.more["n"] >= TINY]
    among = sizeable if len(sizeable) > 1 else found.groups
    least, *_, most = sorted(among, key=lambda group: group.value)
    pair = next(
        p for p in found.pairs if {p.more["first"], p.more["second"]} == {least.name, most.name}
    )
    scale = (100 if found.kind == "rates" else 1) * (1 if pair.more["first"] == most.name else -1)
    gap = number(scale * pair.value) + " percentage points" * (found.kind == "rates")
    gap += _interval(*sorted([scale * pair.low, scale * pair.high]))
    ends = ("", "") if len(found.groups) == 2 else ("highest, at ", "lowest, at ")
    if found.kind == "rates":
        what = f"The share of rows with “{target}” = “{found.classes[found.positive]}”"
        top, bottom = percent(most.value), percent(least.value)
    else:
        what, (top, bottom) = f"The mean of “{target}”", apart(most.value, least.value)
    if len(among) < len(found.groups):
        what = f"Tiny groups aside, t{what[1:]}"
    return (
        f"{what} is {ends[0]}{top}{',' * bool(ends[0])} where “{by}” is “{most.name}”, and "
        f"{ends[1]}{bottom}{',' * bool(ends[0])} where it is “{least.name}”: a gap of {gap}."
    )


def verdict(found: Comparison) -> str:
    p, what = found.tests[0].p, "a slope" if found.kind == "slope" else "differences"
    if p < 0.05:
        how = "rarely" if p < 0.01 else "seldom"
        return (
            f"Chance alone would {how} give {what} this large ({p_words(p)}). "
            "That shows that the two go together, and not why."
        )
    return (
        f"Chance alone could well give {what} this large ({p_words(p)}). That leaves the question "
        "open: anything inside the interval fits these rows."
    )


def _effect_words(found: Comparison, effect: Estimate) -> str:
    two = f"“{found.names[0]}” against “{found.names[1]}”" if found.names else ""
    meanings = {
        "Cohen's d": f"the gap in standard deviations, {two}",
        "Cohen's d of the pairs": f"the gap in standard deviations of the changes, {two}",
        "η²": "the share of the variance that lies between groups",
        "Partial η²": "the share of the variance within subjects that lies between groups",
        "Cramér's V": "from 0 for equal shares in all groups, to 1 if one column settles the other",
        "Odds ratio": two,
    }
    value = f"{number(effect.value)}{_interval(effect.low, effect.high)}"
    return f"{effect.name} is {value}: {meanings[effect.name]}."


def details(found: Comparison) -> list[str]:
    effects = [] if found.kind == "slope" else found.effects
    sentences = [*map(_test_words, found.tests), *(_effect_words(found, e) for e in effects)]
    if len(found.classes) > 2:
        sentences.append(f"The test is of all {len(found.classes)} classes together.")
    if len(found.pairs) > 1:
        clear = sum(pair.more["p"] < 0.05 for pair in found.pairs)
        sentences.append(f"Pairs that differ beyond chance: {clear:,} of {len(found.pairs):,}.")
    return sentences


def comparison_data(found: Comparison) -> dict[str, Any]:
    main, *rank = found.tests
    return main.data() | {
        "kind": found.kind,
        "by": found.contrast.by,
        "paired": found.contrast.paired,
        "positive": found.classes[found.positive] if found.classes else None,
        "groups": [g.data("rate" if found.kind == "rates" else "mean") for g in found.groups],
        "pairs": [pair.data("difference") for pair in found.pairs],
        "effects": [effect.data() for effect in found.effects],
        "rank_test": rank[0].data() if rank else None,
    }
