"""Speed and memory, as ratios measured in one run. Run them with `make bench`."""
