"""Technology opportunities, with their evidence and their track record."""
