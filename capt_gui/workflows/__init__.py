"""What a user does, start to finish."""
