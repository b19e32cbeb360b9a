"""One file for each page, in folders named like the sidebar's sections."""
