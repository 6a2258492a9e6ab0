dependencies:
  - deployed_file_hashes:
      .claude/skills/mail/SKILL.md: sha256:49231d4f04ae1b4c0496592dd4999e8d76a683956861ec0eff2c25b9716f65d3
      .claude/skills/mail/gone.txt: sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49
      .claude/skills/mail/same.txt: sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49
local_deployed_file_hashes:
  .claude/commands/edited.md: sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49
deployments:
  - {value: .claude/commands/changed.md, content_hash: "sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49"}
  - {value: .claude/skills/mail/, content_hash: "sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49"}
