"""A music app that draws some of its pages on a canvas, where the hierarchy cannot see."""
