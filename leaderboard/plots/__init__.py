"""What each plot shows, as data. The page draws it with `web/*.js`, and `paper` with matplotlib."""
