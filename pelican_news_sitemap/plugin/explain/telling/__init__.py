"""What there is to say of a dry run."""
