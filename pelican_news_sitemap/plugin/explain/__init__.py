"""What `explain` does with a site. A build imports none of it."""
