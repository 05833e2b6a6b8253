"""Read runs that other people made, as data alone, and join those that are comparable."""
