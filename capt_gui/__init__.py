"""An offline pronunciation trainer."""
