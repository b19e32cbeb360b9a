"""How any page is shown: lesson types, controls, figures, the stage and the shell."""
