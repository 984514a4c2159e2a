"""What `tickwire new` copies."""
