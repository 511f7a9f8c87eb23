objective: min
scale: relative
