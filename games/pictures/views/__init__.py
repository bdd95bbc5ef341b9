"""Pictures in and out, over HTTP."""
