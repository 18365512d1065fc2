from .lines import StandardInput as StandardInput, text_lines as text_lines
