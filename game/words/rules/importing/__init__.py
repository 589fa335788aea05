"""Reading word lists as teachers keep them."""
