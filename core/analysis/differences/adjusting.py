"""But is it only because of a third column? The same comparison, allowing for that one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit, logit

from ...arrays import Floats
from ...errors import InputError
from .fits import Design, Fit, Term, least_squares, logistic, standardised
from .means import ROBUST, Z
from .rates import FEWEST_EXPECTED
from .records import Comparison, Estimate, Test
from .samples import Sample

THIRD, BY, BOTH = 1, 2, 3  # the places of a fit's terms
MAX_CELLS = 400  # for a test of the interaction
SLICES = 10_000  # of a number, to average adjusted rates over
NO_LIMIT = 12  # log odds this large, or this unsure, come from groups that do not overlap


def adjusted(plain: Comparison) -> Comparison:
    found = replace(plain, plain=plain, groups=[], tests=[], pairs=[], effects=[], others=[])
    found.notes = [
        note for note in plain.notes if note.kind not in ("disagree", "constant", "fisher")
    ]
    (_rates if found.kind == "rates" else _numbers)(found)
    _warn_of_a_reversal(found)
    if found.interaction and found.interaction.p < 0.05:
        what = {"means": "gap", "rates": "odds ratio", "slope": "slope"}[found.kind]
        found.warn(
            f"The {what} changes with “{found.contrast.adjust}” (an interaction), so one adjusted "
            f"{what} is only an average. Look at the picture for each part.",
            "interaction",
        )
    return found


def _term(own: Sample, names: Sequence[str]) -> Term:
    return Term(own.values, len(names)) if names else standardised(own)


def _formula(found: Comparison) -> tuple[str, str]:
    """What the script's formulas call `by` and the third column."""
    return "C(x)" if found.names else "x", "C(z)" if found.levels else "z"


def _check(found: Comparison, fit: Fit) -> None:
    by, third = found.contrast.by, found.contrast.adjust
    if fit.design.df(BY) < max(len(found.names) - 1, 1):
        raise InputError(
            f"“{third}” settles “{by}”, wholly or for some groups, so their effects cannot be "
            "told apart. Allow for another column, or keep groups that share its values."
        )


def _numbers(found: Comparison) -> None:
    """Two-way ANOVA with sums of squares of type II, ANCOVA, or a slope in a regression."""
    y, (x, z), contrast = found.sample, _formula(found), found.contrast
    terms = [_term(y.of(found.z), found.levels), _term(y.of(found.x), found.names)]
    fit, cells = least_squares(y, terms), terms[0] * terms[1]

    def has_error(own: Fit) -> bool:
        return own.df > 0 and own.loss > 1e-18 * y.variance * y.weights.sum()

    _check(found, fit)
    if not has_error(fit):
        raise InputError(
            f"“{contrast.by}” and “{contrast.adjust}” give “{contrast.target}” exactly in these "
            "rows, so nothing is left to test against. Allow for another column."
        )
    two_way, error = bool(found.names and found.levels), f"{x} + {z}"

    def test(name: str, own: Fit, term: int, without: str, within: str, error: str) -> Test:
        df = own.design.df(term)
        f, code = own.wald(term) / df, f"f_test({without!r}, {within!r}, error={error!r})"
        if y.sampled:
            name, code = name + ROBUST, f"wald_test({within!r}, {[z, x, f'{x}:{z}'][term - 1]!r})"
        return Test(name, f, stats.f.sf(f, df, own.df), [df, own.df], code, "F")

    # A cell that the fit passes through shows no error, and a robust test would believe that.
    if 1 < cells.size <= MAX_CELLS and (
        not y.sampled or np.bincount(cells.codes, minlength=cells.size).min() > 2
    ):
        full = least_squares(y, [*terms, cells])
        if full.design.df(BOTH) and has_error(full):
            found.interaction = test("Interaction", full, BOTH, error, f"{x} * {z}", f"{x} * {z}")
            if two_way and not y.sampled:  # the error is what varies within the cells
                shrunk, error = full.loss / full.df / (fit.loss / fit.df), f"{x} * {z}"
                fit = replace(fit, covariance=fit.covariance * shrunk, df=full.df)
    name = "Two-way ANOVA (type II)" if two_way else "ANCOVA" if found.names else "Regression"
    found.tests = [test(name, fit, BY, z, f"{x} + {z}", error)]
    own = f"“{contrast.adjust}”, allowing for “{contrast.by}”"
    found.others = [test(own, fit, THIRD, x, f"{x} + {z}", error)]

    def estimate(name: str, gradient: Floats, tail: float = 0.025) -> Estimate:
        value = float(gradient @ fit.coefficients)
        reach = stats.t.isf(tail, fit.df) * fit.error(gradient)
        return Estimate(name, value, value - reach, value + reach)

    unit = np.eye(len(fit.coefficients))
    if not found.levels:
        found.third_slope = fit.coefficients[THIRD] / np.sqrt(y.of(found.z).variance)
    if not found.names:
        found.effects = [estimate("Slope", unit[-1] / np.sqrt(y.of(found.x).variance))]
        return
    usual, each = fit.design.sums(y.weights) / y.weights.sum(), unit[fit.design.spans[BY]]
    usual[fit.design.spans[BY]] = 0
    _set_groups(found, [estimate("", usual + own) for own in each])
    for i, j in combinations(range(len(each)), 2):
        gap = estimate("", each[i] - each[j], found.pair_tail)
        p = 2 * float(stats.t.sf(abs(gap.value) / np.float64(fit.error(each[i] - each[j])), fit.df))
        found.add_pair(i, j, gap.value, gap.low, gap.high, p)
    if not y.sampled:
        found.effects = [Estimate("Partial η²", fit.wald(BY) / (fit.wald(BY) + fit.df))]


def _set_groups(found: Comparison, estimates: Sequence[Estimate]) -> None:
    assert found.plain is not None
    found.groups = [
        replace(own, name=plain.name, more={"n": plain.more["n"]})
        for own, plain in zip(estimates, found.plain.groups, strict=True)
    ]


def _rates(found: Comparison) -> None:
    """Logistic regression, and for two groups within levels Mantel and Haenszel's test."""
    k, sampled, z = len(found.names), found.sampled, _formula(found)[1]
    codes, values = pd.factorize(found.z)
    rows, cells = pd.factorize((codes * k + found.x) * 2 + (found.y == found.positive))
    w = found.w / found.w.mean() if sampled else found.w
    y, squares = Sample(cells % 2, np.bincount(rows, w), sampled), np.bincount(rows, w**2)
    terms = [_term(y.of(values[cells // (2 * k)]), found.levels), Term(cells // 2 % k, k)]
    fit = logistic(y, squares, terms)
    _check(found, fit)
    without = logistic(y, squares, terms[:1])
    if without.loss < 1e-6 * y.weights.sum():
        raise InputError(
            f"“{found.contrast.adjust}” settles “{found.contrast.target}” by itself, so nothing is "
            "left to compare. Allow for another column."
        )

    def test(name: str, own: Fit, term: int, less: Fit, formulas: tuple[str, str]) -> Test:
        df, chi = own.design.df(term), max(less.loss - own.loss, 0)
        code = f"likelihood_ratio{formulas!r}"
        if sampled:
            name, chi = name + ROBUST, own.wald(term)
            code = f"wald_test({formulas[1]!r}, {'C(x)' if term == BY else 'C(x):C(z)'!r})"
        return Test(name, chi, stats.chi2.sf(chi, df), [df], code, "χ²")

    found.tests = [test("Logistic regression", fit, BY, without, (z, f"C(x) + {z}"))]
    if found.levels:
        both = terms[0] * terms[1]
        tables = np.bincount(both.codes * 2 + 1 - y.values, y.weights, both.size * 2)
        tables = tables.reshape(-1, k, 2)
        if both.size <= MAX_CELLS and tables.all() and tables.sum(2).min() >= FEWEST_EXPECTED:
            full = logistic(y, squares, [*terms, both])
            found.interaction = test("Interaction", full, BOTH, fit, ("C(x) + C(z)", "C(x) * C(z)"))
        if k == 2 and not sampled:
            _mantel_haenszel(found, tables[tables.sum(axis=(1, 2)) > 1])
    _standardised_rates(found, fit, y.weights / y.weights.sum())
    if len(found.classes) > 2:
        found.note(f"“{found.classes[found.positive]}” is set against all the other classes.")


def _mantel_haenszel(found: Comparison, tables: Floats) -> None:
    from statsmodels.stats.contingency_tables import StratifiedTable

    pooled = StratifiedTable(list(tables))
    own, code = pooled.test_null_odds(), "StratifiedTable(tables).test_null_odds()"
    if np.isfinite(own.statistic):
        p = stats.chi2.sf(own.statistic, 1)
        found.tests = [Test("Cochran-Mantel-Haenszel test", own.statistic, p, [1], code, "χ²")]
    if 0 < (odds := pooled.oddsratio_pooled) < np.inf:
        found.effects = [Estimate("Pooled odds ratio", odds, *pooled.oddsratio_pooled_confint())]


def _mix(third: Term, shares: Floats) -> tuple[Design, Floats]:
    """The third column's values, and the share of each. Close amounts are taken at their mean."""
    if third.size > 1:
        return Design(third.size, [Term(np.arange(third.size), third.size)]), third.sums(shares)
    slices = np.empty(len(shares), int)
    slices[np.argsort(third.values)] = np.arange(len(shares)) // (1 + len(shares) // SLICES)
    sums, shares = np.bincount(slices, shares * third.values), np.bincount(slices, shares)
    return Design(len(shares), [Term(values=sums / shares)]), shares


def _standardised_rates(found: Comparison, fit: Fit, shares: Floats) -> None:
    """Each group's rate if it had the whole table's mix of the third column."""
    span, (mix, shares) = fit.design.spans[BY], _mix(fit.design.terms[THIRD], shares)
    each, rates, gradients = np.eye(len(fit.coefficients))[span], [], []
    for own in each:
        chances = expit(mix.times(fit.coefficients) + own @ fit.coefficients)
        gradient = mix.sums(shares * chances * (1 - chances))
        rates.append(shares @ chances)
        gradients.append(np.r_[gradient, gradient[0] * own[span]])
    apart = []
    for i, j in combinations(range(len(each)), 2):
        lead, error = (each[i] - each[j]) @ fit.coefficients, fit.error(each[i] - each[j])
        if max(abs(lead), error) > NO_LIMIT:
            apart.append((i, j))
            error = np.nan
        gap, p = rates[i] - rates[j], 2 * float(stats.norm.sf(abs(lead) / error))
        reach = stats.norm.isf(found.pair_tail) * fit.error(gradients[i] - gradients[j])
        low, high = np.clip([gap - reach, gap + reach], -1, 1) if error > 0 else (error, error)
        found.add_pair(i, j, gap, low, high, found.tests[0].p if len(each) == 2 else p)
    if len(each) == 2 and not apart and not found.effects:
        found.effects = [Estimate("Odds ratio", *np.exp(lead + np.array([0, -Z, Z]) * error))]
    estimates = []
    for i, (rate, gradient) in enumerate(zip(rates, gradients, strict=True)):
        reach = Z * fit.error(gradient) / (rate * (1 - rate))
        reach = np.nan if sum(i in pair for pair in apart) == len(each) - 1 else reach
        estimates.append(Estimate("", rate, expit(logit(rate) - reach), expit(logit(rate) + reach)))
    _set_groups(found, estimates)
    if apart:
        first, second = (found.names[k] for k in apart[0])
        words = (
            f"At the same “{found.contrast.adjust}”, the classes of “{first}” and “{second}” do "
            "not overlap (separation)"
        )
        if found.sampled:
            raise InputError(f"{words}, so there is no robust test. Join groups, or keep fewer.")
        found.warn(f"{words}, so their gap has no interval.", "separation")


def _warn_of_a_reversal(found: Comparison) -> None:
    if (k := found.reversal) is None or found.plain is None:
        return
    contrast, before, after = found.contrast, found.plain.gaps[k], found.gaps[k]

    def way(own: Estimate) -> str:
        side = "higher" if own.value > 0 else "lower"
        if found.kind == "slope":
            said = f"“{contrast.target}” is {side} where “{contrast.by}” is higher"
        else:
            said = f"“{own.more['first']}” is {side} than “{own.more['second']}” on average"
        return said + ", though that could be chance" * bool(own.low <= 0 <= own.high)

    why = "both go with" if found.kind == "slope" else "the groups differ in"
    found.warn(
        f"The direction changes. Over all rows, {way(before)}. At the same “{contrast.adjust}”, "
        f"{way(after)}. This is Simpson's paradox: {why} “{contrast.adjust}”.",
        "reversed",
    )
