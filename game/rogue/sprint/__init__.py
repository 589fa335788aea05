"""竞速: 40 lines against the clock, or two minutes for points."""
