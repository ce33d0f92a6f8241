"""The LibreOffice Calc host: its extension, its worker, install and doctor."""
