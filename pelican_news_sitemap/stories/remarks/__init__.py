"""A second look at the stories in or near the window, for what else may be wrong."""
