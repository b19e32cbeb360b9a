"""The workbench for a table of one's own: its state, pictures, report and command."""
