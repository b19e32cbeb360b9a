"""Programs that open a binary or nested file, each in a process that may safely die.

isolated.py starts them. They import nothing of Chalkplot's, so that they start quickly.
"""
