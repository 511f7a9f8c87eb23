# score.rs is run as `score INPUT OUTPUT`, and prints a valid output's value. It can be in Python,
# C++ or C too. The outputs of solver.rs are the baseline, and it can be left out.
# Whether higher (max) or lower (min) values are better.
objective: min
# A test's points: relative to the best value so far, relative to a fixed `target`, or `raw`, which
# is the value itself and needs max.
scale: relative
# Under `target`, a test that is not listed has the baseline for its target.
# tests:
#   - {input: tests/1.in, target: 3000}
