either: true
port: 10
owner: nobody
pair: [1, 2]
