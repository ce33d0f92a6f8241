"""The code that runs inside LibreOffice.

It is copied into the .oxt, so it imports only itself, `uno` and the standard library of Python 3.10.
"""
