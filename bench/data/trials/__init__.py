"""One data set, split and mask, encoded as a strategy sees it."""
