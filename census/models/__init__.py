"""The models. `learners` lists them, and `learner` says what each must offer."""
