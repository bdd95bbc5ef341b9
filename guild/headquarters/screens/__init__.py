"""The headquarters, neighbourhood and spending pages."""
