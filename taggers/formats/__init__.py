"""What `morphtag tag` reads and writes."""
