"""Does one column differ with another? A number by group, a class by group, or two numbers."""

from .choosing import compare_groups
from .records import Comparison, Contrast, Estimate, Test

__all__ = ["Comparison", "Contrast", "Estimate", "Test", "compare_groups"]
