"""The statistics, on plain arrays. `web/statistics.js` repeats them for the page's filters."""
