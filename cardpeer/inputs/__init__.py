"""Reading the text that people and their programs write: rule files and open hands."""
