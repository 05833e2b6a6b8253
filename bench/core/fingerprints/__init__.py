"""Fingerprints of code, so that editing a class recomputes its cells and no others."""
