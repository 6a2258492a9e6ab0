a/b~c: {a: 1}
tools: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}, {name: f}, {name: g}, {name: h}, {name: i}, {name: j}, {v2: {2x: 1}}]
grid: [[a], [b, 2]]
