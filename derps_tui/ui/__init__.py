"""The full-screen app.

Pages draw lines and offer keys; the shell stacks them; one Textual widget paints the result.
"""
