"""No score changes unless the protocol or a fingerprint says so."""

import json
from importlib.metadata import PackageNotFoundError

import pytest
from recorded_scores import FILE, moved, todays_scores, versions


def test_every_built_in_gives_its_recorded_scores():
    recorded = json.loads(FILE.read_text())
    try:
        if recorded["versions"] != versions():
            pytest.skip("the scores were recorded with the library versions of constraints.txt")
    except PackageNotFoundError as absent:
        pytest.skip(f"needs {absent.name}")
    today = todays_scores()
    assert not moved(recorded["cells"], today), "shared code changed: raise PROTOCOL_VERSION"
    code = [{name: cell[1:] for name, cell in each.items()} for each in (recorded["cells"], today)]
    assert code[0] == code[1], "record them again: python tests/support/recorded_scores.py"


def test_a_score_may_move_only_with_its_protocol_or_code():
    recorded = {"cell": [0.5, 2, "code"]}
    assert moved(recorded, {"cell": [0.51, 2, "code"]}) == ["cell"]
    for same_or_declared in ([0.5001, 2, "code"], [0.51, 3, "code"], [0.51, 2, "edited"]):
        assert not moved(recorded, {"cell": same_or_declared})
