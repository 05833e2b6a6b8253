"""Small, seeded versions of the comparisons in docs/reproduction.md."""

import json

import numpy as np
import pytest
from problems import run

HALF_OF_X2 = [{"mechanism": "mcar", "rate": 0.5, "columns": ["x2"]}]
PLANE_VAE = {"hidden": [50, 50], "latent": 2, "steps": 1000, "proposals": 128}


def scores(out, dataset, masks, strategies, capacities):
    suite = {"datasets": [dataset], "masks": masks, "strategies": strategies, "splits": 1}
    results = run(suite | {"capacities": capacities, "references": ["bayes"]}, out)
    return results.set_index(["strategy", "capacity"])


def below_bayes(results):
    r2 = results["r2"].groupby("strategy").max()
    return r2 - r2["bayes"]


def test_on_burger_supmiwae_leads_with_few_units_and_the_gap_closes(tmp_path):
    elu = {"training": {"activation": "elu"}}
    strategies = [{"use": "supmiwae", "params": PLANE_VAE, **elu}, {"use": "zero", **elu}]
    results = scores(tmp_path, {"simulate": "burger"}, HALF_OF_X2, strategies, [[2, 2], [20, 20]])
    excess = results["excess_risk"]
    assert excess["supmiwae"].max() < 0.03
    assert excess["zero", "2x2"] > 0.08
    assert excess["zero", "20x20"] < 0.04

    band = {}
    for picture in json.loads((tmp_path / "pictures.json").read_text()):
        if picture["capacity"] == "20x20":
            surface = picture["surface"]
            band[picture["strategy"]] = np.array(surface["values"])[
                np.abs(surface["y"]) < 0.5
            ].mean()
    assert band["supmiwae"] == 0 < band["zero"], (
        "only a single fill draws a band of the other class"
    )


def test_half_moons_reach_the_bayes_accuracy(tmp_path):
    strategies = ["learnable", "mice", "gradient-boosting", "permutation-invariant", "gmm-layer"]
    accuracy = scores(tmp_path, {"simulate": "half-moons"}, HALF_OF_X2, strategies, [[50, 50]])[
        "accuracy"
    ]
    assert accuracy.min() > accuracy["bayes", "none"] - 0.02


@pytest.mark.parametrize("mechanism", ["mcar", "self-mask-gaussian"])
def test_neumiss_nears_bayes_whatever_the_mechanism_and_em_only_at_random(mechanism, tmp_path):
    dataset = {"simulate": "gaussian-linear", "rows": 20_000, "paper_draws": True}
    strategies = ["neumiss", "gaussian-em", "mice", "constant-ols"]
    gaps = below_bayes(
        scores(tmp_path, dataset, [{"mechanism": mechanism, "rate": 0.5}], strategies, ["linear"])
    )
    assert gaps["neumiss"] > -0.02
    assert gaps["neumiss"] > max(gaps["mice"], gaps["constant-ols"]) + 0.01
    assert gaps["gaussian-em"] > -0.003 if mechanism == "mcar" else gaps["gaussian-em"] < -0.03


def test_pattern_ols_nears_bayes_on_the_pattern_mixture(tmp_path):
    dataset = {"simulate": "pattern-mixture", "features": 6, "rows": 10_000}
    gaps = below_bayes(
        scores(
            tmp_path, dataset, [{"mechanism": "none"}], ["pattern-ols", "constant-ols"], ["linear"]
        )
    )
    assert gaps["pattern-ols"] > -0.02
    assert gaps["constant-ols"] < -0.1
