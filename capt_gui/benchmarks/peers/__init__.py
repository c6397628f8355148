"""Other open systems, run on the same clips. Their libraries load only when one is built."""
