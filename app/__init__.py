"""What people use: the Atlas class, the command line, exports, the report and the web app."""
