from dataclasses import replace

import numpy as np
import pytest

from missmark.core.errors import InputError
from missmark.core.layout import ImageShape

SQUARES = ["observed-square", "missing-square"]


@pytest.fixture
def hide(sample_of, draw):
    def hidden(name, *shape, count=1500, **keys):
        image = ImageShape(*shape)
        sample = replace(sample_of(np.zeros((count, np.prod(shape)), np.float32)), image=image)
        return draw(sample, name, **keys).hidden.reshape(count, *image)

    return hidden


@pytest.mark.parametrize(
    ("name", "shape", "rate"),
    [
        ("observed-square", (1, 28, 28), 0.8163),
        ("missing-square", (1, 28, 28), 0.1837),
        ("observed-square", (3, 32, 32), 0.6094),
        ("missing-square", (3, 32, 32), 0.25),
    ],
)
def test_default_squares_have_the_papers_rates(name, shape, rate, hide):
    assert hide(name, *shape, count=20).mean(axis=(1, 2, 3)) == pytest.approx(rate, abs=5e-5)


@pytest.mark.parametrize("name", SQUARES)
def test_a_square_is_whole_and_equally_likely_anywhere(name, hide):
    inside = hide(name, 1, 8, 9, side=6, count=6000)[:, 0] == (name == "missing-square")
    rows, columns = inside.any(axis=2), inside.any(axis=1)
    assert (inside == rows[:, :, None] & columns[:, None, :]).all()
    assert set(inside.sum(axis=(1, 2))) == {36}
    corners = np.bincount(4 * rows.argmax(axis=1) + columns.argmax(axis=1))
    assert corners / 6000 == pytest.approx([1 / 12] * 12, abs=0.015)


@pytest.mark.parametrize("rate", [0.01, 0.3, 0.95])
@pytest.mark.parametrize("name", [*SQUARES, "pixel-dropout"])
def test_any_rate_is_met_and_channels_go_together(name, rate, hide):
    hidden = hide(name, 3, 10, 10, rate=rate)
    assert hidden.mean() == pytest.approx(rate, abs=0.006)
    assert (hidden == hidden[:, :1]).all()


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("missing-square", {"side": 9}, "does not fit in 8 x 16"),
        ("missing-square", {"side": 4, "rate": 0.1}, "not both"),
        ("missing-square", {"rate": 0.6}, "the most is 0.5"),
        ("observed-square", {"rate": 0.4}, "the least is 0.5"),
        ("observed-square", {"columns": ["c0"]}, "takes no 'columns'"),
        ("pixel-dropout", {}, "needs a 'rate'"),
    ],
)
def test_what_cannot_be_drawn_is_refused(name, keys, cause, hide):
    with pytest.raises(InputError, match=cause):
        hide(name, 1, 8, 16, count=20, **keys)


@pytest.mark.parametrize("name", [*SQUARES, "pixel-dropout"])
def test_a_table_is_refused(name, normal, draw):
    with pytest.raises(InputError, match="needs images"):
        draw(normal, name, rate=0.3)
