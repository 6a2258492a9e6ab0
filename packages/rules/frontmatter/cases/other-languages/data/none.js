const count = 1
