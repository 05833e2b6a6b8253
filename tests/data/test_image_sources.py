import gzip
import struct
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from problems import bars

from missmark.core.errors import InputError
from missmark.core.layout import ImageShape
from missmark.data.images import source

IMAGES, LABELS = bars(100)
COLOUR = bars(100, channels=3)[0]
ON_THIS_SYSTEM = source.SYSTEM_FOLDER


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setattr(source, "SYSTEM_FOLDER", tmp_path / "none")
    monkeypatch.setenv("MISSMARK_DATA", str(tmp_path))


@pytest.fixture
def from_npz(load, tmp_path):
    def saved(images, labels=LABELS, **options):
        parts = {"x_train": images[:80], "y_train": labels[:80]}
        np.savez(tmp_path / "own.npz", **parts, x_test=images[80:], y_test=labels[80:])
        return load(images="own.npz", **options)

    return saved


def write_idx(folder, ending=".gz", joint="-"):
    folder.mkdir()
    for part, rows in (("train", slice(80)), ("t10k", slice(80, None))):
        for kind, array in (("images", IMAGES[rows, 0]), ("labels", LABELS[rows])):
            header = struct.pack(f">3sB{array.ndim}I", b"\0\0\x08", array.ndim, *array.shape)
            content = header + array.astype(np.uint8).tobytes()
            path = folder / f"{part}-{kind}{joint}idx{array.ndim}-ubyte{ending}"
            path.write_bytes(gzip.compress(content) if ending else content)
    return path


def test_every_way_of_saving_gives_the_same_images(from_npz, load, tmp_path):
    write_idx(tmp_path / "packed")
    write_idx(tmp_path / "mnist", ending="", joint=".")
    sets = [
        from_npz(IMAGES[:, 0]),
        from_npz(IMAGES / 255, LABELS[:, None].astype(float)),
        from_npz(np.moveaxis(IMAGES, 1, -1).astype(np.int64), np.array(["a", "b"])[LABELS]),
        load(images="packed"),
        load(catalogue="mnist"),
        load(images=554),
    ]
    assert len({each.fingerprint for each in sets}) == 1
    np.testing.assert_array_equal(np.rint(255 * sets[0].x), IMAGES.reshape(100, -1))
    assert from_npz(COLOUR).fingerprint == from_npz(np.moveaxis(COLOUR, 1, -1)).fingerprint


def test_the_test_set_is_kept_in_every_split_and_under_a_cap(from_npz):
    images = from_npz(IMAGES, max_rows=50)
    samples = [images.sample(0, split) for split in (0, 12)]
    for sample in samples:
        np.testing.assert_array_equal(
            np.rint(255 * sample.x[sample.test]), IMAGES[80:].reshape(20, -1)
        )
        assert sorted([*sample.train, *sample.validation]) == list(range(50))
    assert set(samples[0].validation) != set(samples[1].validation)


def test_images_sorted_by_label_and_without_a_test_set_are_split_by_class(load, tmp_path):
    np.savez(tmp_path / "all.npz", X=IMAGES, y=np.sort(LABELS))
    samples = [load(images="all.npz").sample(0, split) for split in range(10)]
    assert sorted(np.concatenate([sample.test for sample in samples])) == list(range(100))
    assert {tuple(np.bincount(sample.y[sample.test])) for sample in samples} == {(5, 5)}


@pytest.mark.parametrize("channels_last", [False, True])
def test_colour_rows_from_openml_become_images(channels_last, load, server, monkeypatch, from_npz):
    known = replace(source.KNOWN["svhn"], image=ImageShape(3, 16, 16), test_counts=(10, 10))
    monkeypatch.setitem(source.KNOWN, "svhn", known)
    rows = (np.moveaxis(COLOUR, 1, -1) if channels_last else COLOUR).reshape(100, -1)
    frame = pd.DataFrame(rows).add_prefix("p").assign(digit=LABELS.astype(str))
    server.add_dataset(41081, frame, "digit", parquet=True)
    assert load(catalogue="svhn").fingerprint == from_npz(COLOUR).fingerprint
    monkeypatch.setitem(source.KNOWN, "svhn", replace(known, test_counts=(9, 11)))
    with pytest.raises(InputError, match=r"standard test set.*put svhn.npz in MISSMARK_DATA"):
        load(catalogue="svhn")


@pytest.mark.parametrize(
    ("images", "labels", "cause"),
    [
        (IMAGES.reshape(100, -1), LABELS, r"shape \(80, 256\)"),
        (IMAGES[..., :5], LABELS, "at least 8 pixels"),
        (IMAGES - 0.5, LABELS, "must be 0 to 255"),
        (IMAGES / 250, LABELS, "from 0 to 1.02; they must"),
        (np.concatenate([IMAGES[:80], IMAGES[80:] / 255]), LABELS, "to 1 and the other to 255"),
        (IMAGES * np.nan, LABELS, "NaN pixels"),
        (IMAGES, np.eye(2)[LABELS], "one label each"),
        (IMAGES, LABELS / 3, "must be classes"),
        (IMAGES, LABELS * 0, "not 1"),
        (IMAGES, LABELS.astype(object), "allow_pickle"),
    ],
)
def test_unusable_arrays_are_refused_with_the_cause(images, labels, cause, from_npz):
    with pytest.raises(InputError, match=f"own.npz: .*{cause}"):
        from_npz(images, labels)


def test_unusable_files_are_refused_with_the_cause(load, tmp_path):
    labels = write_idx(tmp_path / "cut", ending="")
    labels.write_bytes(labels.read_bytes()[:-1])
    write_idx(tmp_path / "lacking").unlink()
    np.savez(tmp_path / "named.npz", pictures=IMAGES)
    (tmp_path / "text.npz").write_text("a,b\n")
    causes = {
        "cut": "t10k-labels-idx1-ubyte: .*cut short",
        "lacking": "like t10k-labels-idx",
        "named.npz": "holds the arrays pictures",
        "text.npz": "cannot be read",
        "absent": "no such file",
        "61": "valid choices: 554",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            load(images=name)


def test_the_real_fashion_mnist(load, monkeypatch):
    if not (ON_THIS_SYSTEM / "fashion-mnist").is_dir():
        pytest.skip("needs Debian's dataset-fashion-mnist")
    monkeypatch.setattr(source, "SYSTEM_FOLDER", ON_THIS_SYSTEM)
    sample = load(catalogue="fashion-mnist").sample(0, 0)
    assert list(map(len, (sample.train, sample.validation))) == [54_000, 6000]
    assert tuple(np.bincount(sample.y[sample.test])) == source.KNOWN["fashion-mnist"].test_counts
    assert sample.x[:60_000].mean(dtype=float) == pytest.approx(0.2860, abs=1e-4)
