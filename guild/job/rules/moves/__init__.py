"""What the party and the GM can do on a job."""
