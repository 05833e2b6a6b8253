import pandas as pd

from missmark.leaderboard import filters
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.filters import Choices


def test_masks_that_differ_only_in_their_test_holes_can_be_chosen(make_results):
    plain = make_results()
    assert Choices(prepare(plain, [])).menus == {}
    masks = ["mcar 0.3", "mcar 0.3 columns=x2", "mcar 0.3 test=(none)"]
    choices = Choices(prepare(pd.concat([plain.assign(mask=mask) for mask in masks]), []))
    assert choices.menus == {"mask": masks}
    for mask in masks:
        assert set(choices.cells(choices.selection({"mask": mask}))["mask"]) == {mask}


def test_one_network_can_be_chosen_apart_from_other_learners(make_results):
    choices = Choices(prepare(make_results(("a", "constant"), capacities=("50", "svr")), []))
    chosen = choices.cells(choices.selection({"capacity": "50"}))
    assert set(chosen["entry"]) == {"a", "constant"}


def test_combinations_are_bounded_and_whole_but_every_single_filter_is_offered(make_results):
    datasets = [f"t{n}" for n in range(30)]
    results = make_results(("a",), datasets, 1, (0.1, 0.5, 0.9), ("mcar", "censor"), ("4", "8"))
    offered = Choices(prepare(results, [])).offered
    assert len({selection for _, selection in offered}) <= filters.MOST_VIEWS
    families = pd.Series([" ".join(chosen) for chosen, _ in offered]).value_counts().to_dict()
    assert families == {
        **{"": 1, "dataset": 30, "mechanism": 2, "rate": 3, "capacity": 2},
        **{"mechanism rate": 6, "mechanism capacity": 4, "rate capacity": 6},
        "mechanism rate capacity": 12,
    }
