"""What a running job tells the driver."""

from missmark.store.database import Finished

Event = Finished | float
"""A number is the seconds within which the next event is due, under a time-out."""
