import pytest
from problems import SMALL_VAE, run

from missmark.suites import CORE_STRATEGIES


@pytest.mark.parametrize("name", ["horse_colic", "soybean"])
def test_the_core_strategies_beat_the_constant_on_a_wide_mixed_table(name, shared_data, tmp_path):
    small = {"params": SMALL_VAE | {"steps": 200}}
    entries = [{"use": each, **(small if "miwae" in each else {})} for each in CORE_STRATEGIES]
    suite = {"datasets": [name], "splits": 1, "capacities": [50], "strategies": entries}
    results = run(suite, tmp_path).set_index("strategy")
    assert set(results["status"]) == {"ok"}
    assert results["nll"].drop("constant").max() < results.loc["constant", "nll"], results["nll"]
