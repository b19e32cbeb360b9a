"""What the stage in the browser is sent: its files, and scenes as JSON."""
