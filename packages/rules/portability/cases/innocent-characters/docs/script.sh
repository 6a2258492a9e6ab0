echo a​b
