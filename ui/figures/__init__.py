"""The pieces that panels are made of: colours, axes and marks, as plain Plotly data."""
