"""File formats. A reader finds the cells and leaves their meaning to `missmark.data.columns`."""
