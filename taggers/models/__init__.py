"""The parts that a model is made of, each with the code that trains it."""
