"""The command line. pygame is imported only by the commands that draw."""
