"""What changed between the output and the live site; telling and asking search engines."""
