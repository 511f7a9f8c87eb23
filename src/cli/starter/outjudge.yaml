# The mode is lines, tokens or exact. A rule can also have ignore_case, abs_tol and rel_tol.
rule:
  mode: lines
# What users learn of a wrong output: full, line or verdict.
feedback: line
generator: generators/generator.rs
# Hands out personal inputs from the generator, each with this timer.
# attempt_seconds: 360
