"""TabICL and TabPFN, run by their own packages on small random weights, so with no download."""

import numpy as np
import pytest
import torch
from problems import fit, mixed_problem

from missmark.core.errors import Unsupported
from missmark.core.prediction import checked_point


def randomised(model):
    """A new model has layers of zeros, and would ignore its input."""
    for parameter in model.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    return model.state_dict()


def tabicl_checkpoint(n_classes):
    from tabicl._model.tabicl import TabICL

    config = {"max_classes": 10 if n_classes else 0, "embed_dim": 32, "col_num_inds": 4}
    config |= {f"{part}_num_blocks": 1 for part in ("col", "row", "icl")}
    return {"config": config, "state_dict": randomised(TabICL(**config))}


def tabpfn_checkpoint(n_classes):
    from tabpfn.architectures import tabpfn_v2

    config = {"emsize": 16, "nlayers": 2, "nhead": 2, "num_buckets": 20}
    config |= {"max_num_classes": 10 if n_classes else 0}
    state = randomised(tabpfn_v2.get_architecture(tabpfn_v2.parse_config(config)[0]))
    if not n_classes:
        state["criterion.borders"] = torch.linspace(-3, 3, 21)
        state["criterion.losses_per_bucket"] = torch.zeros(20)
    return {"config": config, "state_dict": state}


def entry(name, n_classes, folder):
    pytest.importorskip(name)
    torch.manual_seed(0)
    checkpoint = {"tabicl": tabicl_checkpoint, "tabpfn": tabpfn_checkpoint}[name](n_classes)
    torch.save(checkpoint, folder / "random.ckpt")
    return {"use": name, "params": {"checkpoint": str(folder / "random.ckpt"), "members": 2}}


@pytest.mark.parametrize("n_classes", [0, 3])
@pytest.mark.parametrize("name", ["tabicl", "tabpfn"])
def test_a_rows_prediction_depends_on_it_alone(name, n_classes, tmp_path):
    problem = mixed_problem(60, n_classes)
    fitted, x = fit(entry(name, n_classes, tmp_path), problem), problem.validation.x
    together = checked_point(fitted.predict(x), len(x), n_classes)
    assert together.std(axis=0).max() > 1e-4
    alone = np.concatenate([fitted.predict(row[None]) for row in x])
    assert np.abs(alone - together).max() < 1e-3 * together.std(axis=0).max()


@pytest.mark.parametrize(("rows", "n_classes"), [(200, 12), (1300, 2)])
def test_tabpfn_skips_a_trial_past_its_limits(rows, n_classes, tmp_path):
    with pytest.raises(Unsupported, match=r"classes|beyond_limits"):
        fit(entry("tabpfn", n_classes, tmp_path), mixed_problem(rows, n_classes))
