"""From an article's source to the decision on it."""
