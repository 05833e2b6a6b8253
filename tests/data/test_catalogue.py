import subprocess
import sys
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import yaml

from missmark.core.errors import InputError
from missmark.data import catalogue
from missmark.data.catalogue import Listing, listings, summaries
from missmark.data.recognition import count_profile

BUNDLED = [name for name, listing in listings().items() if listing.bundled]
PUBLISHED = [name for name in listings() if name not in BUNDLED]


def check(table, listing):
    assert table.shape == (listing.rows, listing.features)
    assert len(table.classes) == listing.classes
    assert table.describe()["missing_rate"] == pytest.approx(listing.missing, abs=1e-4)
    assert set(table.left_out) == set(listing.drop)
    categorical = {column.name for column in table.columns if column.levels}
    everything = {column.name for column in table.columns}
    assert categorical == (everything if listing.categorical == "all" else set(listing.categorical))


@pytest.mark.parametrize("name", BUNDLED)
def test_tables_that_scikit_learn_ships(load, name):
    check(load(catalogue=name), listings()[name])


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_tables(load, shared_data, server, monkeypatch, name):
    monkeypatch.setenv("MISSMARK_DATA", str(shared_data))
    check(load(catalogue=name), listings()[name])
    assert server.requests == []


def test_options_and_unknown_names(load):
    table = load(catalogue="diabetes", max_rows=50, name="small")
    assert (table.name, table.shape) == ("small", (50, 10))
    assert table.x[:, 0].min() >= 19  # years, not scaled
    with pytest.raises(InputError, match="did you mean 'concrete'"):
        load(catalogue="concret")


def test_listing_the_catalogue_imports_nothing_heavy():
    code = (
        "import sys; from missmark.data.catalogue import summaries; summaries(); "
        "print({'pandas', 'sklearn', 'openml', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
    assert summaries()["concrete"].startswith("1030 x 8, regression")


@pytest.mark.parametrize("suite", ["uci-regression-full", "uci-classification", "native-full"])
def test_suites_name_tables_of_the_catalogue(suite):
    entries = yaml.safe_load(files("missmark.suites").joinpath(f"{suite}.yaml").read_bytes())
    names = {e if isinstance(e, str) else e["catalogue"] for e in entries["datasets"]}
    assert names <= set(PUBLISHED)
    assert all(bool(listings()[name].missing) == (suite == "native-full") for name in names)


@pytest.fixture
def houses(monkeypatch):
    """A table in the catalogue, as OpenML's data set 1."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal([0, 5, 9], size=(40, 3)), columns=["area", "heat", "cool"])
    frame = frame.assign(cool=frame.cool.round(), side=rng.integers(1, 4, 40))
    listing = Listing(
        about="",
        rows=40,
        features=2,
        target="heat",
        credit="A. Builder",
        profile=[frame.heat.mean(), frame.heat.std(ddof=0)],
        categorical=["side"],
        drop={"cool": count_profile(frame.cool)},
        openml=1,
    )
    monkeypatch.setattr(catalogue, "listings", lambda: {"houses": listing})
    monkeypatch.delenv("MISSMARK_DATA", raising=False)
    return frame


def test_a_download_is_recognised_under_other_names(load, server, houses):
    renamed = houses[::-1].round(3).set_axis(["V1", "Y1", "Y2", "Side"], axis="columns")
    server.add_dataset(1, renamed, target="Y2")
    table = load(catalogue="houses")
    assert (table.target, list(table.left_out), table.credit) == ("Y1", ["Y2"], "A. Builder")
    assert table.columns[1].levels == ("1", "2", "3")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f[1:], "39 rows, not 40"),
        (lambda f: f.assign(heat=f.cool), "no single column has the values of 'heat'"),
        (lambda f: f.assign(bill=f.heat * 2), "3 features that vary, not 2"),
        (lambda f: f.rename(columns={"side": "V2"}), "0 of its 1 categorical"),
    ],
)
def test_a_different_table_is_refused(load, server, houses, change, message):
    server.add_dataset(1, change(houses), target="heat")
    with pytest.raises(InputError, match=f"houses: OpenML data set 1: .*{message}"):
        load(catalogue="houses")


def test_the_data_folder_comes_before_a_download(load, server, houses, tmp_path, monkeypatch):
    monkeypatch.setenv("MISSMARK_DATA", str(tmp_path))
    with pytest.raises(InputError, match=r"put houses.csv in MISSMARK_DATA"):
        load(catalogue="houses")
    server.requests.clear()
    houses.to_parquet(tmp_path / "houses.parquet")
    assert load(catalogue="houses").source == "houses.parquet in MISSMARK_DATA"
    assert server.requests == []
