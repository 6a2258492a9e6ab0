export const meta = {name: nameOf('b'), title: 'Other'}
