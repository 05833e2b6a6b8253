import joblib
import numpy as np
import pandas as pd
import pytest
import torch
from problems import BRIEF, SMALL_VAE, gaussian_rows, table, with_holes
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import estimator_checks_generator

import missmark
from missmark import InputError, make_classifier, make_imputer, make_regressor
from missmark.suite.registry import declaration_of
from missmark.suites import CORE_STRATEGIES

TINY_VAE = SMALL_VAE | {"steps": 10}
NOT_APPLICABLE = {
    "check_array_api_input",  # it skips itself by default
    "check_sample_weight_equivalence_on_dense_data",  # repeating rows changes the validation rows
}


def quick(name):
    """Settings that keep the many fits of scikit-learn's checks short."""
    declaration = declaration_of(name)
    single = {key: values[-1] for key, values in declaration.tune.items()}
    own = {
        "missforest": {"trees": 3, "sweeps": 1},
        "gradient-boosting": {"rounds": 20},
        "neumiss": {"depth": 1},
    }
    return single | own.get(name, {}) | (TINY_VAE if declaration.group == "miwae" else {})


def estimators():
    for name in CORE_STRATEGIES:
        training = (
            {"training": {"max_steps": 150, "batch": 32, "rate": 0.03}}
            if declaration_of(name).network
            else {}
        )
        yield make_regressor(name, capacity=16, **quick(name), **training)
        yield make_classifier(name, capacity=16, **quick(name), **training)
        if declaration_of(name).kind == "imputer":
            yield make_imputer(name, **quick(name))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator", list(estimators()), ids=lambda e: f"{type(e).__name__}-{e.strategy}"
)
def test_scikit_learns_estimator_checks(estimator):
    failures = {}
    for instance, check in estimator_checks_generator(estimator):
        if check.func.__name__ not in NOT_APPLICABLE:
            try:
                check(instance)
            except Exception as error:
                failures[check.func.__name__] = f"{type(error).__name__}: {error}"[:300]
    if not declaration_of(estimator.strategy).weights:
        failures = {name: why for name, why in failures.items() if "cannot honour" not in why}
    assert failures == {}


@pytest.fixture
def visits():
    rng, n = np.random.default_rng(0), 400
    age, ward = rng.normal(60, 10, n), rng.choice(["None", "b", "c"], n)
    frame = pd.DataFrame(
        {
            "age": age,
            "score": pd.array((age + rng.normal(0, 3, n)).round(), "Int64"),
            "ward": pd.Categorical(ward),
            "site": rng.choice(["x", "y"], n),
            "urgent": pd.array(rng.random(n) < 0.3, "boolean"),
        },
        index=np.arange(n) * 3,
    )
    return frame.mask(rng.random(frame.shape) < 0.15), 1000 + age + 20 * (ward == "None")


def test_a_frame_with_holes_and_categories_is_predicted_in_the_targets_units(visits):
    frame, y = visits
    assert (
        make_regressor("mice", capacity="linear")
        .fit(frame[:300], y[:300])
        .score(frame[300:], y[300:])
        > 0.7
    )
    labels = np.where(y > 1068, "long", "short")
    model = make_classifier("gradient-boosting").fit(frame[:300], labels[:300])
    assert model.score(frame[300:], labels[300:]) > 0.8
    assert set(model.chosen_) == {"leaves"}


def test_a_new_level_counts_as_a_hole(visits):
    frame, y = visits
    model = make_regressor("zero", capacity="linear").fit(frame, y)
    new, hole = (frame.assign(site=frame.site.replace({"x": word})) for word in ("z", None))
    np.testing.assert_array_equal(model.predict(new), model.predict(hole))


@pytest.mark.parametrize("name", ["mice", "missforest", "miwae", "ppca", "zero"])
def test_an_imputer_fills_a_frame_and_leaves_the_rest_as_it_was(name, visits):
    frame, _ = visits
    before, filled = frame.copy(), make_imputer(name, **quick(name)).fit_transform(frame)
    pd.testing.assert_frame_equal(frame, before)
    assert filled.index.equals(frame.index)
    assert filled.notna().all().all()
    assert (
        (filled.astype(object) == frame.astype(object).where(frame.notna(), filled.astype(object)))
        .all()
        .all()
    )
    assert filled["ward"].dtype == frame["ward"].dtype
    assert filled["age"].between(20, 100).all()


def test_a_level_is_the_same_as_a_number_or_as_text():
    frame = table().assign(d=np.arange(120) % 3).drop(columns="y")
    model = make_regressor("zero+mask", capacity="linear", categorical="d").fit(
        frame, frame["d"] == 1
    )
    for kind in (float, str):
        np.testing.assert_allclose(
            model.predict(frame.astype({"d": kind})), frame["d"] == 1, atol=1e-4
        )


def test_pipelines_searches_and_saved_models(tmp_path):
    complete = gaussian_rows(200, 3)
    x, y = with_holes(complete), complete.sum(axis=1)
    pipeline = make_pipeline(StandardScaler(), make_regressor("mice"))
    grid = {"regressor__capacity": ["linear"], "regressor__penalty": [1e9, 1.0]}
    assert GridSearchCV(pipeline, grid, cv=2).fit(x, y).best_params_["regressor__penalty"] == 1.0
    assert make_pipeline(make_imputer("mice"), Ridge()).fit(x, y).score(x, y) > 0.7
    model = clone(make_regressor("supmiwae", training=BRIEF, **SMALL_VAE)).fit(x, y)
    joblib.dump(model, tmp_path / "model")
    np.testing.assert_array_equal(joblib.load(tmp_path / "model").predict(x), model.predict(x))


def test_one_completed_table_is_a_fair_sample_across_its_rows():
    x = with_holes(gaussian_rows(3000, 1) * 10 + 50, 0.5)
    tables = make_imputer("miwae", hidden=[16], latent=1, steps=400).fit(x).draw(x, 3)
    for completed in tables:
        assert completed[np.isnan(x)].mean() == pytest.approx(50, abs=1.2)
        assert completed[np.isnan(x)].std() == pytest.approx(10, abs=1.2)


def test_label_guided_draws_follow_the_label_and_leave_prediction_alone():
    complete = np.random.default_rng(0).normal(size=(1000, 2))
    x, y = complete.copy(), complete[:, 1]
    x[::2, 1] = np.nan
    model = make_regressor("supmiwae", capacity="linear", hidden=[16], latent=2, steps=300).fit(
        x, y
    )
    before, (guided,) = model.predict(x), model.draw_given_labels(x, y, 1)
    assert np.corrcoef(guided[::2, 1], y[::2])[0, 1] > 0.9
    assert abs(np.corrcoef(before[::2], y[::2])[0, 1]) < 0.15
    np.testing.assert_array_equal(model.predict(x), before)


def test_groups_stay_on_one_side_and_global_generators_are_left_alone():
    sides = []

    @missmark.strategy("peek")
    class Peek:
        def fit(self, x, y, validation):
            sides.extend([set(y), set(validation[1])])

        def predict(self, x):
            return np.zeros(len(x))

    groups, state = np.arange(200) // 10, np.random.get_state()[1].copy()  # noqa: NPY002
    make_regressor("peek").fit(gaussian_rows(200, 2), groups * 1.0, groups=groups)
    assert (len(sides[0]), len(sides[1]), sides[0] & sides[1]) == (18, 2, set())
    np.testing.assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002


@pytest.mark.parametrize(
    ("name", "params", "change", "message"),
    [
        ("mice", {"sweep": 2}, {}, "did you mean 'sweeps'"),
        ("neumiss", {"capacity": "boosting"}, {}, "which boosting cannot take"),
        ("complete-data", {}, {}, "hidden values"),
        ("zero", {"metric": "auc"}, {}, "rmse, r2"),
        ("zero", {"categorical": ["e"]}, {}, "unknown categorical column 'e'"),
        ("zero", {}, {"a": np.inf}, "'a': inf is too large"),
        ("zero", {}, {"a": ["<5", *map(str, range(119))]}, "'a': '<5' is not a number"),
        ("supmiwae", {"network": torch.nn.Linear(5, 2), **TINY_VAE}, {}, "2 outputs and needs 1"),
    ],
)
def test_bad_input_names_its_cause(name, params, change, message):
    with pytest.raises(InputError, match=message):
        make_regressor(name, **params).fit(table().assign(**change), table()["y"])
