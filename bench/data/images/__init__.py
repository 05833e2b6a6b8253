"""Labelled images, as rows of pixels."""
