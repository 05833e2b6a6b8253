"""The suite file: what to run."""
