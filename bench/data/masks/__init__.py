"""Mechanisms that hide cells."""
