problem_format_version: 2025-09
name: "TITLE"
# For the solver, on one input: seconds and MiB.
limits:
  time_limit: 1.0
  memory: 256
