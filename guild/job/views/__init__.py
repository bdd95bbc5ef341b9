"""The job's ordinary HTTP views."""
