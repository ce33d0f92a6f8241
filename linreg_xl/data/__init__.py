"""Cells, files and DataFrames in, a Dataset out."""
