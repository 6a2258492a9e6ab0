source_keys: [other]
