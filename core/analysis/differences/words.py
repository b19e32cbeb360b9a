"""A comparison in plain sentences, and as plain data. A large p never means "the same"."""

from collections.abc import Callable
from dataclasses import asdict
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


def headline(found: Comparison) -> int:
    """The place among `gaps` of a reversal, or else of the widest one, tiny groups aside."""
    if (turned := found.reversal) is not None:
        return turned
    if len(found.gaps) == 1:
        return 0
    sizeable = {group.name for group in found.groups if group.more["n"] >= TINY}
    fit = [{pair.more["first"], pair.more["second"]} <= sizeable for pair in found.pairs]
    return max(range(len(fit)), key=lambda k: (fit[k], abs(found.pairs[k].value)))


def _sides(found: Comparison) -> tuple[Estimate, float, float]:
    """The headline's pair, and the value on each side of it."""
    pair = found.pairs[headline(found)]
    if found.fixed is not None:
        return pair, found.groups[0].value, found.fixed
    first, second = (found.groups[found.names.index(pair.more[s])] for s in ("first", "second"))
    return pair, first.value, second.value


def writer(found: Comparison) -> Callable[[float], str]:
    """How means, rates and gaps are written: to the decimals at which the headline adds up.

    A rate is written in points, without its sign of percent.
    """
    (pair, a, b), rates = _sides(found), bool(found.classes)
    scale, size = 100 if rates else 1, np.nanmax([abs(pair.value), (pair.high - pair.low) / 4])
    a, b = scale * a, scale * b

    def decimals(value: float, digits: int) -> int:
        return max(digits - 1 - int(np.floor(np.log10(abs(value) or 100))), int(rates))

    def adds_up(places: int) -> bool:
        return abs(round(a, places) - round(b, places) - round(a - b, places)) < 0.1**places / 2

    least = decimals(scale * size or a, 2 if rates else 3)
    least = int(np.clip(decimals(min(abs(a), abs(b)), 2), least, least + 2))
    places = next(filter(adds_up, range(least, least + 4)), least)

    def write(value: float) -> str:
        whole = rates and abs(scale * value - round(scale * value, 0)) < 1e-9
        return f"{scale * value:z,.{0 if whole else places}f}"

    return write


def answer(found: Comparison) -> str:
    """The one sentence to take away: which way, how much, and how sure."""
    said = _slope_words(found) if found.kind == "slope" else _gap_words(found)
    if not found.plain:
        return said[0].upper() + said[1:]
    before = found.plain.gaps[k := headline(found)]
    if found.kind == "slope":
        plain = f"it is {_way(before.value)}"
    else:
        plain = f"the gap is {writer(found)(before.value)}"
    turn = ": the direction changes" * (k in found.turned)
    if found.vanished(k):
        turn = ": allowing for it leaves almost none"
    return f"Allowing for “{found.contrast.adjust}”, {said} Without that, {plain}{turn}."


def _way(slope: float) -> str:
    return f"{number(abs(slope))} {'lower' if slope < 0 else 'higher'}"


def _slope_words(found: Comparison) -> str:
    (slope,), r, contrast = found.gaps, found.effects[0], found.contrast
    unit = "day" if kind_of(found.rows[contrast.by]) == "date" else "unit"
    low, high = sorted(np.sign(slope.value or 1) * np.array([slope.low, slope.high]))
    said = (
        f"with each {unit} more of “{contrast.by}”, “{contrast.target}” is on average "
        f"{_way(slope.value)}{_interval(low, high)}."
    )
    if found.plain:
        return said
    return f"{said} Their correlation is {r.value:z.2f} ({r.low:z.2f} to {r.high:z.2f})."


def _gap_words(found: Comparison) -> str:
    (pair, a, b), write, contrast = _sides(found), writer(found), found.contrast
    first, second, rates = pair.more["first"], pair.more["second"], bool(found.classes)
    one, other = (write(value) + "%" * rates for value in (a, b))
    gap = write(pair.value) + " percentage points" * rates
    if np.isfinite(pair.low + pair.high):
        gap += f" (95% interval {write(pair.low)} to {write(pair.high)})"
    what = f"the {'weighted ' * found.sampled}{'mean ' * (found.kind == 'means')}"
    if found.design == "against":
        what += f"share of “{found.classes[found.positive]}” " if rates else ""
        way = "higher" if a > b else "lower"
        lead = f"“{first}” is {way} than “{second}” on average: " * bool(a != b)
        return f"{lead}{what}is {one} against {other}, a gap of {gap}."
    if rates:
        what += f"share of rows with “{contrast.target}” = “{found.classes[found.positive]}”"
    else:
        what += f"of “{contrast.target}”"
    if found.design == "fixed":
        return f"{what} is {one}, against {second}: a gap of {gap}."
    if len(found.groups) > 2 and found.reversal is None:
        ends = ("highest", "lowest")[:: 1 if a > b else -1]
        one, other = f"{ends[0]}, at {one},", f"{ends[1]}, at {other},"
        tiny = [group.more["n"] < TINY for group in found.groups]
        what = "tiny groups aside, " * (0 < sum(tiny) < len(tiny) - 1) + what
    return (
        f"{what} {'would be' if found.plain else 'is'} {one} where “{contrast.by}” is “{first}”, "
        f"and {other} where it is “{second}”: a gap of {gap}."
    )


def verdict(found: Comparison) -> str:
    p, what = found.tests[0].p, "a slope" if found.kind == "slope" else "differences"
    if p < 0.05:
        how = "rarely" if p < 0.01 else "seldom"
        shown = "the two go together" if found.contrast.by else "there is a gap"
        return (
            f"Chance alone would {how} give {what} this large ({p_words(p)}). "
            f"That shows that {shown}, and not why."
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
        "Pooled odds ratio": f"{two}, at the same “{found.contrast.adjust}” (Mantel-Haenszel)",
    }
    if found.plain:
        meanings["Partial η²"] = "the groups' share of the variance that is left to explain"
    value = f"{number(effect.value)}{_interval(effect.low, effect.high)}"
    return f"{effect.name} is {value}: {meanings[effect.name]}."


def details(found: Comparison) -> list[str]:
    effects = [] if found.kind == "slope" else found.effects
    sentences = [*map(_test_words, found.every_test), *(_effect_words(found, e) for e in effects)]
    if found.plain:
        sentences.append(f"Without “{found.contrast.adjust}”: {_test_words(found.plain.tests[0])}")
        sentences += [
            f"Each group's adjusted {'rate' if found.classes else 'mean'} is what it would have "
            f"with the whole table's mix of “{found.contrast.adjust}”."
        ] * bool(found.groups)
    elif len(found.classes) > 2 and found.design == "independent":
        sentences.append(f"The test is of all {len(found.classes)} classes together.")
    if len(found.pairs) > 1:
        clear = sum(pair.more["p"] < 0.05 for pair in found.pairs)
        sentences.append(f"Pairs that differ beyond chance: {clear:,} of {len(found.pairs):,}.")
    return sentences


def comparison_data(found: Comparison) -> dict[str, Any]:
    main, *rank = found.tests
    contrast, plain = found.contrast, found.plain
    data = main.data() | {
        "kind": found.kind,
        "by": contrast.by or None,
        "against": contrast.against or found.fixed,
        "paired": contrast.paired,
        "weight": asdict(found.weight) if found.weight else None,
        "n": found.sample.n,
        "positive": found.classes[found.positive] if found.classes else None,
        "groups": [g.data("rate" if found.kind == "rates" else "mean") for g in found.groups],
        "pairs": [pair.data("difference") for pair in found.pairs],
        "effects": [effect.data() for effect in found.effects],
        "rank_test": rank[0].data() if rank else None,
    }
    if plain:
        data |= {
            "adjust": contrast.adjust,
            "adjust_test": found.others[0].data() if found.others else None,
            "interaction": found.interaction.data() if found.interaction else None,
            "reversed": bool(found.turned),
            "plain": comparison_data(plain),
        }
    return data
