"""The editor: the word list, the size of a puzzle and its colours."""
