"""A whole table as one file, and back. Each app describes its data in an `ExportSpec`."""
