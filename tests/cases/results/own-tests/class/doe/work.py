def corners():
    return ["a1", "h1", "a8", "h8"]
