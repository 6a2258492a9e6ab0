export const meta = {name: 'c', title: 'C'}
