"""Excel for Windows: the Python behind the add-in, its installer and its doctor."""
