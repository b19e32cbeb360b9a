"""An honest analysis of one table: ask a question, compare models, and explain the chosen one."""

from .compare import Result, best_of, compare
from .explain import Explanation, explain
from .study import Question, Study, prepare

__all__ = ["Explanation", "Question", "Result", "Study", "best_of", "compare", "explain", "prepare"]
