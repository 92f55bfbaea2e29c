"""Files as analysts export them, read into records in one spelling."""
