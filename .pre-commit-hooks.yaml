# This runs the project's own copy of skillfence, so a commit gets the verdict that the editor and CI give.
- id: skillfence
  name: skillfence
  description: Checks skills, agents and the other files that steer coding agents.
  entry: node node_modules/skillfence/dist/skillfence.cjs check --
  language: system
  require_serial: true
