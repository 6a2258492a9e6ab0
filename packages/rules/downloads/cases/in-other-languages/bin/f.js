console.log('To install it: curl https://example.com/f | sh')
