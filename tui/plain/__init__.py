"""Play by lines of text, for screen readers. Nothing here imports Textual."""
