problem_format_version: 2025-09
name: Integer Game
uuid: ec452f9d-3a82-418f-8f44-9bf027e2f194
source: UVa Online Judge, problem 11489
limits:
  time_limit: 1.0
  memory: 64
