"""What the treebanks of related languages can teach about a language that has a grammar."""
