"""On real tables, a saved model scores on new rows as cross-validation said it would."""

import numpy as np
import pandas as pd
import pytest
from deploying import command, written

import missmark

TABLES = {
    "auto_mpg": ("mpg", "mice", ""),
    "credit_approval": ("class", "zero+mask", ""),
    "horse_colic": ("surgical_lesion", "zero", ""),
    "mammographic_mass": ("severity", "gradient-boosting", "--drop bi_rads"),
    "soybean": ("class", "zero+mask", ""),
}


def losses(scored, y):
    """Each row's squared error or log loss."""
    if not any(name.startswith("p_") for name in scored):
        return (scored["prediction"].to_numpy(float) - y.to_numpy(float)) ** 2
    own = scored.columns.get_indexer("p_" + y.astype(str))
    assert own.min() >= 0
    return -np.log(scored.to_numpy()[np.arange(len(y)), own].astype(float))


@pytest.mark.parametrize("name", TABLES)
def test_held_back_rows_match_the_cross_validated_score(name, shared_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    target, strategy, options = TABLES[name]
    rows = written(shared_data / "native" / f"{name}.csv.gz").sample(frac=1, random_state=0)
    known, new = rows[len(rows) // 3 :], rows[: len(rows) // 3]
    known.to_csv("known.csv", index=False)
    new.drop(columns=target).iloc[:, ::-1].to_csv("new.csv", index=False)
    options += f" --only {strategy} --capacity linear --splits 10 --workers 0"
    command(f"run known.csv --target {target} {options}")
    command("fit runs/known --out model.joblib")
    said = command("predict model.joblib new.csv --out scored.csv")
    assert "differ" not in said

    held_back = losses(written("scored.csv"), new[target])
    tested = missmark.load_predictions("runs/known", strategy=[strategy, "constant"])
    validated, constant = (
        losses(part, part["y"])
        for part in (tested[tested["strategy"] == each] for each in (strategy, "constant"))
    )
    errors = [pd.Series(each).sem() for each in (validated, held_back)]
    print(
        f"{name}: {validated.mean():.3f} ± {errors[0]:.3f} cross-validated, {held_back.mean():.3f} "
        f"± {errors[1]:.3f} on {len(new)} held-back rows, {constant.mean():.3f} for the constant"
    )
    assert abs(held_back.mean() - validated.mean()) < 2.58 * np.hypot(*errors)
    assert held_back.mean() < constant.mean()
