"""One name for all the spellings of a term, and the drafting language that is never one."""
