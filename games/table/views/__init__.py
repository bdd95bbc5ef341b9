"""Pages and forms. Views parse and authorise; the gate changes things."""
