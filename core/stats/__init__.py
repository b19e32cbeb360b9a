"""Tests and intervals, by formula and by simulation."""
