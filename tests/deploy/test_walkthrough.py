"""The page that takes a table to a model runs as it is printed, on fewer splits."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from deploying import command, written

import missmark

PAGE = (Path(__file__).parents[2] / "docs/your-table.md").read_text()


def test_its_commands_print_what_it_shows_and_predict_well(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said, shown, scope = "", [], {}
    for language, block in re.findall(r"```(\w*)\n(.*?)```", PAGE, re.DOTALL):
        if language == "python":
            exec(block, scope)
        elif language == "sh":
            quicker = "--splits 2 --capacity linear --workers 0" * ("missmark run" in block)
            said += command(block.removeprefix("missmark"), quicker)
        else:
            shown += block.splitlines()
    assert len(shown) == 4
    assert [line for line in shown if line not in said] == []
    holes = pd.read_csv("runs/diabetes/holes.csv").set_index("column").loc["s5"]
    assert (holes["informative"], holes["depends_on_others"]) == (False, True)

    scored, new = written("scored.csv"), scope["rows"][342:]
    assert scored["record_id"].tolist() == new["record_id"].tolist()
    predicted = scored["prediction"].to_numpy(float)
    np.testing.assert_allclose(predicted, missmark.load_model("model.joblib").predict("new.csv"))
    assert np.mean((predicted - new["target"]) ** 2) < 0.7 * new["target"].var()
