"""What every build does: plan the files, write them, and say what happened."""
