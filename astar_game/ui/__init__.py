"""The window: the loop, widgets, the command table and the scenes."""
