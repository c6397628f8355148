"""What to tell a learner, as pure functions over records."""
