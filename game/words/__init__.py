"""表情猎手: a word search whose clues are emoji."""
