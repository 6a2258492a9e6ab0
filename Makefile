.PHONY: validate test lint

SOURCES := $(shell find packages scripts -type f -not -path '*/dist/*' -not -path '*/node_modules/*' -not -path '*/cases/*')

validate: dist/index.js
	npm run --silent validate

test: node_modules/.package-lock.json
	npm test

lint: node_modules/.package-lock.json
	npm run lint
	npm run typecheck

dist/index.js: node_modules/.package-lock.json $(SOURCES)
	npm run build

node_modules/.package-lock.json: package-lock.json
	npm ci
