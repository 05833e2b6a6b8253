import numpy as np
import pytest

from missmark.core.errors import InputError
from missmark.data.masks.mask import expand_masks

MCAR = {"mechanism": "mcar", "rate": 0.3}
MNAR = {"mechanism": "mnar-logistic", "rate": 0.3}
BLOCKS = {"mechanism": "blocks", "rate": 0.3}


def labels(entry):
    return [mask.label for mask in expand_masks(entry)]


def test_one_mask_for_each_distinct_rate():
    masks = expand_masks(MCAR | {"rate": [0.1, 0.5, 0.1]})
    assert [(mask.mechanism, mask.rate) for mask in masks] == [("mcar", 0.1), ("mcar", 0.5)]
    assert expand_masks({"mechanism": "none"})[0].rate is None


@pytest.mark.parametrize(
    ("entry", "label"),
    [
        ({"mechanism": "none", "keep_one": True}, "none"),
        (MCAR | {"test": 0.3, "keep_one": False}, "mcar 0.3"),
        (MCAR | {"rate": 0.30000001}, "mcar 0.30000001"),
        (MNAR | {"strength": 2}, "mnar-logistic 0.3"),
        (MNAR | {"keep_one": True, "strength": 4}, "mnar-logistic 0.3 strength=4 keep_one"),
        (MCAR | {"columns": ["b", "a", "b"]}, "mcar 0.3 columns=a,b"),
        (MCAR | {"columns": "a,b"}, 'mcar 0.3 columns="a,b"'),
        (MCAR | {"columns": [2020, "a keep_one"]}, 'mcar 0.3 columns="2020","a keep_one"'),
        (BLOCKS | {"groups": [["d", "c"], ["a"]]}, "blocks 0.3 groups=[[a],[c,d]]"),
        (MCAR | {"test": "none"}, "mcar 0.3 test=(none)"),
        (MCAR | {"test": {"rate": 0.6}}, "mcar 0.3 test=(mcar 0.6)"),
        (MNAR | {"strength": 1, "test": "mcar"}, "mnar-logistic 0.3 strength=1 test=(mcar 0.3)"),
        ({"mechanism": "none", "columns": "a", "test": MCAR}, "none test=(mcar 0.3 columns=a)"),
    ],
)
def test_labels(entry, label):
    assert labels(entry) == [label]


def test_test_rates_multiply_the_masks():
    assert labels(MCAR | {"test": [0.3, 0.6]}) == ["mcar 0.3", "mcar 0.3 test=(mcar 0.6)"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("mcar", "a mask looks like"),
        ({"rate": 0.3}, "'mechanism' is required: one of blocks, censor"),
        ({"mechanism": "mcr"}, "did you mean 'mcar'"),
        ({"mechanism": "mcar"}, "needs a 'rate'"),
        ({"mechanism": "none", "rate": 0.3}, "takes no 'rate'"),
        *((MCAR | {"rate": bad}, "^rate: ") for bad in (30, -0.1, np.nan, True, "30%", [], [[1]])),
        (MCAR | {"columns": []}, "^columns: "),
        (MNAR | {"strenght": 1}, "did you mean 'strength'.*rate, columns, keep_one, test"),
        (MNAR | {"strength": 0}, "^strength: .*greater than 0"),
        (MCAR | {"mechanism": "censor", "tail": "top"}, "^tail: .*'upper', 'lower' or 'both'"),
        (BLOCKS | {"groups": [["a"], ["a", "b"]]}, "'a' is named more than once"),
        (BLOCKS | {"groups": [["a"]], "size": 2}, "not both"),
        (MCAR | {"test": None}, "^test: give a mechanism"),
        (MCAR | {"test": {"test": "none"}}, "^test: give a mechanism"),
        (MCAR | {"test": {"rate": 2}}, "^test: rate: "),
        ({"mechanism": "none", "test": "mcar"}, "^test: mcar needs a 'rate'"),
    ],
)
def test_bad_entries(entry, message):
    with pytest.raises(InputError, match=message):
        expand_masks(entry)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (MCAR | {"columns": "c11"}, "unknown column 'c11'.*c0, c1"),
        (MCAR | {"test": {"columns": "age"}}, "unknown column 'age'"),
        (MCAR | {"columns": "c4"}, "no observed cell"),
        (BLOCKS | {"columns": "c0", "groups": [["c0", "c1"]]}, "groups: unknown column 'c1'"),
    ],
)
def test_masks_that_do_not_fit_the_table(entry, message, awkward):
    with pytest.raises(InputError, match=message):
        expand_masks(entry)[0].check(awkward)


def test_very_wide_tables_are_refused_by_logistic_masks(sample_of):
    with pytest.raises(InputError, match="at most 5000 columns"):
        expand_masks(MNAR)[0].check(sample_of(np.zeros((10, 5001))))


@pytest.mark.parametrize(("test", "rate"), [("none", 0), (0.6, 0.6), ("censor", 0.3)])
def test_test_rows_alone_get_the_other_holes(test, rate, normal, draw):
    plain, shifted = draw(normal, **MNAR), draw(normal, **MNAR, test=test)
    rest = np.r_[normal.train, normal.validation]
    assert (plain.hidden[rest] == shifted.hidden[rest]).all()
    assert shifted.hidden[normal.test].mean() == pytest.approx(rate, abs=0.015)
    assert shifted.rate == shifted.hidden.mean()


def test_another_test_rate_keeps_the_mechanism_and_only_adds_holes(normal, draw):
    plain, shifted = draw(normal, **MNAR), draw(normal, **MNAR, test=0.6)
    assert shifted.hidden[plain.hidden].all()
