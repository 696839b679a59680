"""What is said to models: a template for each step, and the code that fills them in."""
