"""Pages that work offline, and the command that writes them."""
