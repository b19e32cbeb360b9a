"""`chalkplot analyze`: the workbench's work, with no browser."""

import io
import json
import math
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from chalkplot.core import InputError

from .flags import parser, with_its_flag


def analyze(arguments: Sequence[str]) -> int:
    """Returns the exit status: 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        flags = parser().parse_args(arguments)
        if flags.target is None and flags.project is None and flags.find_groups is None:
            raise InputError("Name a column with --target. See `chalkplot analyze --help`.")
        # This takes seconds to import, which `--help` and a mistyped flag should not wait for.
        from .running import run

        with warnings.catch_warnings(action="ignore"):
            outcome = run(flags)
    except InputError as error:
        print(f"chalkplot analyze: {error}", file=sys.stderr)
        return 2
    print(json.dumps(_finite(outcome), indent=2) if flags.json else _as_text(outcome))
    return 0


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _estimate(name: str, value: float, own: dict[str, Any]) -> str:
    if math.isnan(value):
        return f"{name:<28} no estimate"
    ends = f"95% interval {own['low']:.6g} to {own['high']:.6g}"
    return f"{name:<28} {value:<12.6g} ({'no interval' if 'nan' in ends else ends})"


def _as_text(outcome: dict[str, Any]) -> str:
    comparison = outcome.get("comparison", {})
    sections = {
        "Notes": outcome["notes"],
        "Warnings": [with_its_flag(note) for note in outcome["warnings"]],
        "Each group" + ", adjusted" * bool(comparison.get("adjust")): [
            _estimate(group["name"], group.get("mean", group.get("rate")), group)
            + f", n = {group['n']}"
            for group in comparison.get("groups", [])
        ],
        "Each pair": [
            f"{_estimate(pair['name'], pair['difference'], pair)}, p = {pair['p']:.3g}"
            for pair in sorted(comparison.get("pairs", []), key=lambda pair: pair["p"])[:30]
        ],
        "Coefficients, from a fit with no penalty": [
            _estimate(term["term"], term["estimate"], term)
            + (f", odds ratio {term['odds_ratio']:.4g}" if term.get("odds_ratio", 0) > 0 else "")
            + (f", against {term['reference']}" if term["reference"] else "")
            for term in outcome.get("coefficients", [])[:30]
        ],
        "On the held-out rows": [
            f"{name:<10} {value:<12.6g} (baseline {outcome['baseline'][name]:.6g})"
            for name, value in outcome.get("test", {}).items()
        ],
        "Which way, how much": outcome.get("effects", []),
        "In short": outcome["summary"],
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)
