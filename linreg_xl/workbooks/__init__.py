"""The report and the template."""
