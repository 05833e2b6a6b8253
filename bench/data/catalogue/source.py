"""The `catalogue` source: find a copy of a table, and build the table from its canonical form."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from missmark.core.errors import InputError, Unavailable, about, unknown
from missmark.data.catalogue import forms
from missmark.data.catalogue.listing import Listing, listings, summaries
from missmark.data.images import source as images
from missmark.data.options import Options, RowCap
from missmark.data.raw import Raw
from missmark.data.repositories import connect
from missmark.data.sources import Loading, data_folder
from missmark.data.table import Table

if TYPE_CHECKING:
    from missmark.data.catalogue.canonical import Canonical


@dataclass
class CatalogueSource:
    """A table of the catalogue, by name."""

    catalogue: str
    name: str | None = None
    max_rows: RowCap = None
    group: Literal["none"] | None = None
    """`none` splits plain rows, as most papers do, so copies of a row may fall on both sides."""

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.catalogue.canonical import canonical_form

        if self.catalogue in images.KNOWN:
            return [*images.ImageSource(self.catalogue, self.name, self.max_rows).load(loading)]
        if self.catalogue not in listings():
            raise unknown("data set", self.catalogue, summaries())
        listing = listings()[self.catalogue]
        with about(self.catalogue):
            copy = find_copy(self.catalogue, listing, loading)
            try:
                canonical = canonical_form(copy, listing, forms.read_form(self.catalogue))
            except InputError as cause:
                raise Unavailable(
                    f"{copy.source} is not the catalogue's table: {cause}; to use it anyway, "
                    "load it with `path`, `url`, `openml` or `uci` and name its target"
                ) from None
            return [self._build(canonical, copy, listing)]

    def _build(self, canonical: "Canonical", copy: Raw, listing: Listing) -> Table:
        """Every column's type is declared, so that nothing about it is guessed."""
        from missmark.data.build import build_table

        options = Options(
            target=listing.target,
            task="classification" if listing.classes else "regression",
            categorical=tuple(canonical.frame.select_dtypes("category")),
            numeric=tuple(canonical.frame.select_dtypes("number")),
            group=self.group,
            name=self.name or self.catalogue,
            max_rows=self.max_rows,
        )
        notes = copy.notes + canonical.notes
        raw = Raw(canonical.frame, source=copy.source, credit=listing.credit, notes=notes)
        table = build_table(raw, options)
        return replace(
            table,
            row_numbers=canonical.row_numbers[table.row_numbers],
            left_out=canonical.left_out | table.left_out,
        )


def find_copy(name: str, listing: Listing, loading: Loading) -> Raw:
    if listing.bundled:
        return _bundled(listing.bundled)
    if raw := _local(name, listing.target):
        return raw
    from missmark.data.remote import tables

    try:
        if listing.rdatasets:
            return tables.rdatasets_table(connect("Rdatasets", loading), listing.rdatasets)
        if listing.uci:
            return tables.uci_table(connect("UCI", loading), listing.uci)
        assert listing.openml
        return tables.openml_table(connect("OpenML", loading), listing.openml)
    except InputError as error:  # the id is the catalogue's, so the suite is never at fault
        raise Unavailable(f"{error}, or put {name}.csv in MISSMARK_DATA") from None


def _bundled(function: str) -> Raw:
    import sklearn.datasets

    unscaled = {"scaled": False} if function == "load_diabetes" else {}
    bunch = getattr(sklearn.datasets, function)(as_frame=True, **unscaled)
    if "target_names" in bunch:
        bunch.frame["target"] = bunch.target_names[bunch.target]
    return Raw(bunch.frame, source=f"sklearn.datasets.{function}")


def _local(name: str, target: str) -> Raw | None:
    from missmark.data.formats.files import SUFFIXES, read_file

    if not (folder := data_folder()):
        return None
    for path in [*sorted(folder.glob(f"{name}.*")), *sorted(folder.glob(f"*/{name}.*"))]:
        if path.name.removeprefix(name) in SUFFIXES:
            place = f"{path.relative_to(folder).as_posix()} in MISSMARK_DATA"
            with about(place):
                raw = read_file(path, target)
            raw.source = place
            return raw
    return None
