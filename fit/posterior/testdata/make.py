"""Writes arviz.json: simulated draws, with the reference statistics that ArviZ 0.23 computes."""
import json
from pathlib import Path

import arviz as az
import numpy as np
from scipy.signal import lfilter

rng = np.random.default_rng(1)


def autocorrelated(rho, chains=4, length=200):
    return lfilter([1], [1, -rho], rng.normal(size=(chains, length)))


def number(x):
    return float(x) if np.isfinite(x) else None


chains = {
    "independent": autocorrelated(0), "slow": autocorrelated(.95), "antithetic": autocorrelated(-.6),
    "stuck": autocorrelated(.3, length=600) + [[0], [0], [10], [10]], "heavy tails": rng.standard_cauchy((4, 200)),
    "unequal spread": autocorrelated(0) * [[1], [1], [1], [5]], "odd length": autocorrelated(.5, 3, 101),
    "ties": np.round(autocorrelated(.5)), "short": autocorrelated(0, 2, 7),
}
summaries = []
for name, x in chains.items():
    x = x.round(3)
    summaries.append(dict(name=name, chains=x.tolist(), rhat=number(az.rhat(x)), bulk=number(az.ess(x)),
                          tail=number(az.ess(x, method="tail")), hdi=az.hdi(x.ravel(), .95).tolist()))
cells = []
for spread in (.2, 1, 2.5):
    x = (-(1 + spread * rng.normal(size=(2, 400, 1))) ** 2 / 2).round(4)
    loo = az.loo(az.from_dict(log_likelihood={"y": x}), pointwise=True, reff=1)
    cells.append(dict(draws=x.ravel().tolist(), elpd=float(loo.loo_i[0]), k=float(loo.pareto_k[0])))
Path(__file__).with_name("arviz.json").write_text(json.dumps(dict(summaries=summaries, cells=cells), separators=",:") + "\n")
