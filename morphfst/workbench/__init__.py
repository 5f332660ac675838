"""What a linguist asks of a grammar: tests, explanations, coverage and reports."""
