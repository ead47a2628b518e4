// Selection patterns.
