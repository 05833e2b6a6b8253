"""Tables known by name, each brought to one canonical form whichever copy of it is found."""

from missmark.data.catalogue.listing import listings, summaries

__all__ = ["listings", "summaries"]
