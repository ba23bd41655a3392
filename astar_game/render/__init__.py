"""State to pictures, with no input. The window and the exports share it."""
