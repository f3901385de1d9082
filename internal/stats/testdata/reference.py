"""Print reference.jsonl: synthetic data, and what SciPy and statsmodels make of them.

Where neither has a method (Freedman-Lane, strata, the max correction, PERMANOVA),
every permutation is enumerated here, around a statistic that they do have.
"""

import itertools
import json
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy
import statsmodels
from numpy.typing import NDArray
from scipy import stats
from scipy.spatial.distance import pdist, squareform
from statsmodels.regression.linear_model import OLS
from statsmodels.stats import meta_analysis, multitest

Array = NDArray[Any]
RNG = np.random.default_rng(1)
SIDES = {"two_sided": np.abs, "less": np.negative, "greater": np.positive}
SOURCE = f"SciPy {scipy.__version__}, statsmodels {statsmodels.__version__}"


def emit(kind: str, **fields: Any) -> None:
    case = {"kind": kind, "source": SOURCE, **fields}
    print(json.dumps(case, default=lambda x: x.tolist(), separators=(",", ":")))


def labels(sizes: list[int]) -> Array:
    return np.repeat(np.arange(len(sizes)), sizes)


def sample(sizes: list[int], digits: int = 4) -> Array:
    group = labels(sizes)
    return np.round(5 + 0.8 * group + (1 + group) * RNG.normal(size=len(group)), digits)


def split(y: Array, sizes: list[int]) -> list[Array]:
    return np.split(y, np.cumsum(sizes)[:-1])


def pairs(sizes: list[int]) -> list[list[int]]:
    return [list(range(i, sum(sizes), sizes[0])) for i in range(sizes[0])]


def orders(blocks: list[list[int]]) -> Iterator[Array]:
    for choice in itertools.product(*map(itertools.permutations, blocks)):
        order = np.empty(sum(map(len, blocks)), dtype=int)
        order[np.concatenate(blocks)] = np.concatenate(choice)
        yield order


def nuisance(n: int, covariates: list[Array], paired: list[list[int]]) -> Array:
    means = [np.isin(np.arange(n), block) * 1.0 for block in paired] or [np.ones(n)]
    return np.column_stack([*means, *covariates])


def fit(y: Array, sizes: list[int], z: Array) -> Any:
    return OLS(y, np.column_stack([np.eye(len(sizes))[labels(sizes), :-1], z])).fit()


def linear(y: Array, sizes: list[int], z: Array) -> tuple[float, float]:
    full = fit(y, sizes, z)
    if len(sizes) == 2:
        return full.tvalues[0], full.pvalues[0]
    f, p, _ = full.compare_f_test(OLS(y, z).fit())
    return f, p


def adjusted_welch(y: Array, sizes: list[int], z: Array) -> float:
    """Divide the coefficient by a sandwich error, with one variance for each group."""
    full = fit(y, sizes, z)
    inverse = full.model.pinv_wexog
    free = 1 - np.diag(full.model.exog @ inverse)
    parts = [split(x, sizes) for x in (full.resid**2, free, inverse[0] ** 2)]
    variance = sum(r.sum() / f.sum() * c.sum() for r, f, c in zip(*parts, strict=True))
    return float(full.params[0] / np.sqrt(variance))


def statistic(name: str, y: Array, sizes: list[int], z: Array, paired: bool) -> float:
    groups = split(y, sizes)
    if name == "median_difference" and paired:
        return float(np.median(groups[0] - groups[1]))
    if name == "median_difference":
        return float(np.median(groups[0]) - np.median(groups[1]))
    if name == "mean_difference":
        return float(fit(y, sizes, z).params[0])
    if name == "t" or paired:
        return linear(y, sizes, z)[0]
    if z.shape[1] > 1:
        return adjusted_welch(y, sizes, z)
    test = stats.ttest_ind if len(sizes) == 2 else stats.f_oneway
    return float(test(*groups, equal_var=False).statistic)


def effect(y: Array, sizes: list[int]) -> float:
    if len(sizes) > 2:
        return float(fit(y, sizes, np.ones(len(y))).rsquared)
    moments = [m for x in split(y, sizes) for m in (x.mean(), x.std(ddof=1), len(x))]
    return float(meta_analysis.effectsize_smd(*moments)[0])


def permutation(name: str, sizes: list[int], design: str = "", count: int = 0) -> None:
    n, paired = sum(sizes), design == "paired"
    blocks = {
        "": [list(range(n))],
        "paired": pairs(sizes),
        "strata": [list(range(0, n, 2)), list(range(1, n, 2))],
    }[design]
    covariates = [sample(sizes, 2) for _ in range(count)]
    z = nuisance(n, covariates, blocks if paired else [])
    data = [sample(sizes) + sum(covariates) for _ in range(2)]
    null = np.array(
        [
            [
                statistic(name, y - e + e[order], sizes, z, paired)
                for order in orders(blocks)
            ]
            for y, e in ((y, OLS(y, z).fit().resid) for y in data)
        ]
    )
    for side, orient in list(SIDES.items())[: 3 if len(sizes) == 2 else 1]:
        bars = orient(null[:, :1]) - 1e-9
        emit(
            "test",
            test={"type": "permutation", "statistic": name, "alternative": side},
            design={
                "sizes": sizes,
                "blocks": blocks,
                "paired": paired,
                "covariates": covariates,
            },
            data=data,
            statistic=null[:, 0],
            effect=[effect(y, sizes) for y in data],
            p=(orient(null) >= bars).mean(axis=1),
            max=(orient(null).max(axis=0) >= bars).mean(axis=1),
        )


def by_formula(name: str, y: Array, sizes: list[int], paired: bool, side: str) -> Any:
    groups, side = split(y, sizes), side.replace("_", "-")
    tests: dict[tuple[str, bool, bool], Callable[[], Any]] = {
        ("welch", False, False): lambda: stats.ttest_ind(
            *groups, equal_var=False, alternative=side
        ),
        ("welch", False, True): lambda: stats.f_oneway(*groups, equal_var=False),
        ("welch", True, False): lambda: stats.ttest_rel(*groups, alternative=side),
        ("welch", True, True): lambda: linear(
            y, sizes, nuisance(len(y), [], pairs(sizes))
        ),
        ("mann_whitney", False, False): lambda: stats.mannwhitneyu(
            *groups, alternative=side
        ),
        ("mann_whitney", False, True): lambda: stats.kruskal(*groups),
        ("mann_whitney", True, False): lambda: (
            stats.wilcoxon(*groups, alternative="greater").statistic,
            stats.wilcoxon(*groups, alternative=side).pvalue,
        ),
        ("mann_whitney", True, True): lambda: stats.friedmanchisquare(*groups),
    }
    return tests[name, paired, len(sizes) > 2]()[:2]


def formula(name: str, sizes: list[int], paired: bool) -> None:
    data = [sample(sizes, 6), sample(sizes, 0)]  # the second has ties
    for side in list(SIDES)[: 3 if len(sizes) == 2 else 1]:
        results = np.array([by_formula(name, y, sizes, paired, side) for y in data])
        emit(
            "test",
            test={"type": name, "alternative": side},
            design={
                "sizes": sizes,
                "blocks": pairs(sizes) if paired else None,
                "paired": paired,
            },
            data=data,
            statistic=results[:, 0],
            effect=[effect(y, sizes) for y in data],
            p=results[:, 1],
        )


def corrections() -> None:
    p = np.round(RNG.random(15) ** 4, 3) + 0.001
    for name, method in {
        "holm": "holm",
        "bonferroni": "bonferroni",
        "fdr": "fdr_bh",
    }.items():
        adjusted = multitest.multipletests(p, method=method)[1]
        emit("correction", test={"correction": name}, p=p, adjusted=adjusted)


def distances(sizes: list[int], count: int, blocks: list[list[int]]) -> None:
    """For points in space, the pseudo-F pools the sums of squares of each axis."""
    n, group = sum(sizes), labels(sizes)
    points = np.column_stack([sample(sizes, 0) for _ in range(3)])
    covariates = [sample(sizes, 2) for _ in range(count)]
    z = nuisance(n, covariates, [])
    df = fit(points[:, 0], sizes, z).df_resid

    def pooled_f(y: Array) -> Array:
        e = OLS(y, z).fit().resid.reshape(n, -1)
        moved = np.concatenate([e[order] for order in orders(blocks)], axis=1)
        reduced, full = (
            (model.resid**2).sum(axis=0).reshape(-1, e.shape[1]).sum(axis=1)
            for model in (OLS(moved, z).fit(), fit(moved, sizes, z))
        )
        return np.asarray((reduced - full) / (len(sizes) - 1) / (full / df))

    spreads = [
        np.linalg.norm(x - x.mean(axis=0), axis=1) * np.sqrt(len(x) / (len(x) - 1))
        for x in split(points, sizes)
    ]
    spreads = [x + (x - x.mean()) / (len(x) - 2) for x in spreads]
    null, spread_null = pooled_f(points), pooled_f(np.concatenate(spreads))
    d, same = pdist(points), pdist(group[:, None]) == 0
    u, s, _ = np.linalg.svd(points - points.mean(axis=0))
    emit(
        "distances",
        design={"sizes": sizes, "blocks": blocks, "covariates": covariates},
        data=squareform(d),
        statistic=[null[0]],
        p=[np.mean(x >= x[0] - 1e-9) for x in (null, spread_null)],
        auc=stats.mannwhitneyu(d[~same], d[same]).statistic / same.sum() / sum(~same),
        aupr=np.mean([same[d <= x].mean() for x in d[same]]),
        axes=(u[:, :2] * s[:2] * np.sign(u[0, :2])).T,
    )


def main() -> None:
    for name in ("welch", "t", "mean_difference", "median_difference"):
        permutation(name, [2, 4])
        permutation(name, [3, 3])
        permutation(name, [3, 5], "strata")
        permutation(name, [7, 7], "paired")
    for name in ("welch", "t", "mean_difference"):
        permutation(name, [3, 4], count=2)
        permutation(name, [7, 7], "paired", count=1)
    for name in ("welch", "t"):
        permutation(name, [2, 2, 3])
        permutation(name, [3, 3, 3], "paired")
    permutation("t", [2, 3, 3], "strata", count=1)
    for name in ("welch", "mann_whitney"):
        for sizes in ([5, 30], [12, 9], [6, 9, 7]):
            formula(name, sizes, False)
        for sizes in ([9, 9], [20, 20], [51, 51], [7, 7, 7]):
            formula(name, sizes, True)
    corrections()
    distances([3, 4], 0, [list(range(7))])
    distances([3, 4], 1, [list(range(7))])
    distances([3, 3, 4], 0, [list(range(0, 10, 2)), list(range(1, 10, 2))])
    distances([3] * 5, 0, [[0, 3, 6, 9, 12], [1, 4, 7, 10], [2, 5], [8, 11], [13, 14]])


if __name__ == "__main__":
    main()
