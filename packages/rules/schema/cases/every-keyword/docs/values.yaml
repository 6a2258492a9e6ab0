meta: {other: 1}
kind: notes
shape: [round]
