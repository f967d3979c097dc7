"""What has changed since the last run with a record, and what has been told."""
