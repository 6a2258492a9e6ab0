size: big
count: [1]
tags:
