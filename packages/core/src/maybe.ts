// A run is asynchronous only when a team's plugin is, so remark's `processSync` works for everyone else.

export type Maybe<Value> = Value | Promise<Value>

export function andThen<Value, Next>(value: Maybe<Value>, next: (value: Value) => Maybe<Next>): Maybe<Next> {
  return value instanceof Promise ? value.then(next) : next(value)
}

/** Maps over items one at a time. */
export function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Maybe<Result>): Maybe<Result[]> {
  const results: Result[] = []
  const resume = (): Maybe<Result[]> => {
    while (results.length < items.length) {
      const result = work(items[results.length] as Item)
      if (result instanceof Promise) return result.then((value) => results.push(value)).then(resume)
      results.push(result)
    }
    return results
  }
  return resume()
}

/** Like try and catch, whether the work throws at once or later. */
export function attempt<Value>(work: () => Maybe<Value>, recover: (error: unknown) => Value): Maybe<Value> {
  try {
    const value = work()
    return value instanceof Promise ? value.catch(recover) : value
  } catch (error) {
    return recover(error)
  }
}
