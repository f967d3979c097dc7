"""The format and its files, written and read back."""
