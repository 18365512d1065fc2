"""Reading the text that people and their programs write: rule files, open hands and moves."""
