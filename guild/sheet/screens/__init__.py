"""Views of a sheet, which headquarters and the job both draw."""
