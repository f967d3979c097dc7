"""Which picture a story has, from its fields or its text."""
