"""The one reader of spreadsheets."""
