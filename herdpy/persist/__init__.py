"""What is saved, how it is kept safe, and the plan that brings it back."""
