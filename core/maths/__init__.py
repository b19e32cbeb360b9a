"""Geometry, typed formulas and optimizers."""
