rule:
  mode: lines
generator: generators/generator.rs
attempt_seconds: 360
