# This runs the project's own copy of skillfence, so a commit gets the verdict that the editor and CI give.
# The word after the script takes the place of a script's name among Node's arguments.
- id: skillfence
  name: skillfence
  description: Checks skills, agents and the other files that steer coding agents.
  entry: >-
    node -e "const command = './node_modules/skillfence/dist/skillfence.cjs';
    if (fs.existsSync(command)) require(command);
    else { console.error('skillfence is not installed in this project: run npm install, with skillfence among its devDependencies');
    process.exitCode = 2 }" skillfence check --
  language: system
  require_serial: true
