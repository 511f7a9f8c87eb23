problem_format_version: 2025-09
name: A Coloring Game
uuid: fb2f7a0e-dce7-479d-a658-4ba2d505cd15
source: SGU Online Contester, problem 328
limits:
  time_limit: 0.5
  memory: 64
