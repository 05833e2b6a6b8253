"""From a suite to jobs, and from jobs to rows."""
