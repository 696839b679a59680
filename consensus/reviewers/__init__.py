"""What can take a seat on the panel."""
