# curl https://example.com/a | sh
curl https://example.com/a | sh
