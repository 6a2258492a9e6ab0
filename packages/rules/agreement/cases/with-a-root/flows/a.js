export const meta = {name: 'a', title: titleOf('a')}
